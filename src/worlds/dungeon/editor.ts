import type { CellBrush, Editor, SideBrush } from "../../core/contract/editor.js";
import type { PropLook } from "../../core/contract/looks.js";
import { EAST, opposite, SOUTH } from "../../core/grid/grid.js";
import { buildDungeon } from "./builder.js";
import { WRAP_FIELD } from "./controls.js";
import { contentsOf, draftOf, has, MARK, sideMark } from "./draft.js";
import { type Dungeon, isTunnel, MIN_SIDE } from "./dungeon.js";
import { ARROW, END, GEMS, LOOKS, OTYUGH, START } from "./looks.js";
import { review } from "./review.js";

const BLANK = { rows: 5, cols: 6, interconnectivity: 2, percent: 0, wrap: false, otyughs: 0 };

const digging =
  (open: boolean): SideBrush["paintSide"] =>
  (cells, cell, heading, neighbour) => {
    const [keeper, side] = heading === EAST || heading === SOUTH ? [cell, heading] : [neighbour, opposite(heading)];
    cells[keeper] = open ? cells[keeper] | sideMark(side) : cells[keeper] & ~sideMark(side);
  };

const adding =
  (mark: number): CellBrush["paint"] =>
  (cells, cell) => {
    cells[cell] |= mark;
  };

/** An Otyugh in the end cave moves with it. */
const moving =
  (mark: number, along = 0): CellBrush["paint"] =>
  (cells, cell) => {
    const before = cells.findIndex((value) => has(value, mark));
    const moved = mark | (before < 0 ? 0 : cells[before] & along);
    if (before >= 0) cells[before] &= ~moved;
    cells[cell] |= moved;
  };

export const editor: Editor<Dungeon> = {
  looks: LOOKS,
  leastSide: MIN_SIDE,
  fields: [WRAP_FIELD],
  brushes: [
    { label: "Passage", key: "j", swatch: "tunnel", paintSide: digging(true) },
    { label: "Rock", key: "w", swatch: "wall", paintSide: digging(false) },
    { label: "Start", key: "s", swatch: START.sprite, paint: moving(MARK.start) },
    { label: "End", key: "n", swatch: END.sprite, paint: moving(MARK.end, MARK.otyugh) },
    { label: "Treasure", key: "t", swatch: GEMS.sprite, paint: adding(MARK.treasure) },
    { label: "Arrow", key: "a", swatch: ARROW.sprite, paint: adding(MARK.arrow) },
    { label: "Otyugh", key: "x", swatch: OTYUGH.sprite, paint: adding(MARK.otyugh) },
    {
      label: "Erase",
      key: "e",
      swatch: "cave",
      paint(cells, cell) {
        cells[cell] &= ~(MARK.treasure | MARK.arrow | MARK.otyugh);
      },
    },
  ],
  blank: () => draftOf(buildDungeon(BLANK, 1)),
  gridOf: ({ grid }) => grid,
  draftOf,
  sceneryOf(draft) {
    const { grid, exits, treasure, arrows, otyughs, start, end } = contentsOf(draft);
    return {
      grid,
      terrainAt: (cell) => (isTunnel(exits[cell]) ? "tunnel" : "cave"),
      passagesAt: (cell) => exits[cell],
      propsAt(cell) {
        const things: [unknown, PropLook][] = [
          [cell === start, START],
          [cell === end, END],
          [otyughs[cell], OTYUGH],
          [treasure[cell], GEMS],
          [arrows[cell], ARROW],
        ];
        return things.filter(([here]) => here).map(([, look]) => ({ look }));
      },
    };
  },
  review,
};
