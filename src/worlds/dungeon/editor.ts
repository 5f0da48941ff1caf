import {
  type CellBrush,
  cellsWhere,
  draftIn,
  type Editor,
  type Layout,
  type SideBrush,
} from "../../core/contract/editor.js";
import { initialValues, numberField } from "../../core/contract/form.js";
import type { PropLook } from "../../core/contract/looks.js";
import { EAST, opposite, SOUTH } from "../../core/grid/grid.js";
import { buildDungeon } from "./builder.js";
import { WRAP_FIELD } from "./controls.js";
import { contentsOf, has, layoutOf, MARK, review, sideMark } from "./draft.js";
import { type Dungeon, isTunnel, MIN_SIDE } from "./dungeon.js";
import { printDungeon } from "./format.js";
import { ARROW, END, GEMS, LOOKS, OTYUGH, START } from "./looks.js";

const BLANK = { rows: 5, cols: 6, interconnectivity: 2, percent: 0, wrap: false, otyughs: 0 };
const FIELDS = [WRAP_FIELD, numberField("percent", "Percent", "as drawn", 0, 100)];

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
const moving = (mark: number, along = 0): Pick<CellBrush, "moves" | "paint"> => ({
  moves: true,
  paint(cells, cell) {
    let moved = mark;
    for (const before of cellsWhere({ cells }, (value) => has(value, mark))) {
      moved |= cells[before] & along;
      cells[before] &= ~(mark | along);
    }
    cells[cell] |= moved;
  },
});

export const editor: Editor<Dungeon> = {
  looks: LOOKS,
  leastSide: MIN_SIDE,
  fields: FIELDS,
  brushes: [
    { label: "Passage", key: "j", swatch: "tunnel", paintSide: digging(true) },
    { label: "Rock", key: "w", swatch: "wall", paintSide: digging(false) },
    { label: "Start", key: "s", swatch: START.sprite, ...moving(MARK.start) },
    { label: "End", key: "n", swatch: END.sprite, ...moving(MARK.end, MARK.otyugh) },
    { label: "Treasure", key: "t", swatch: GEMS.sprite, paint: adding(MARK.treasure) },
    { label: "Arrow", key: "a", swatch: ARROW.sprite, paint: adding(MARK.arrow) },
    { label: "Otyugh", key: "x", swatch: OTYUGH.sprite, paint: adding(MARK.otyugh) },
    {
      label: "Erase",
      key: "e",
      swatch: "cave",
      paint(cells, cell) {
        cells[cell] &= ~(MARK.treasure | MARK.arrow | MARK.otyugh | MARK.stray);
      },
    },
  ],
  blank() {
    const text = printDungeon(buildDungeon(BLANK, 1));
    return { ...draftIn(text, layoutOf(text) as Layout), settings: initialValues(FIELDS) };
  },
  layoutOf,
  withoutSide: (value, heading) => value & ~sideMark(heading),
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
