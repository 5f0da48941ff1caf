import type { Draft } from "../../core/contract/editor.js";
import { type Cell, EAST, Grid, hasSide, NOWHERE, opposite, SOUTH } from "../../core/grid/grid.js";
import type { Dungeon } from "./dungeon.js";

/** What a draft's cell holds, a bit each. A passage is kept once, at its west or north end. */
export const MARK = { east: 1, south: 2, start: 4, end: 8, treasure: 16, arrow: 32, otyugh: 64 };

export const has = (value: number, mark: number): boolean => (value & mark) !== 0;

export const sideMark = (heading: number): number => (heading === EAST ? MARK.east : MARK.south);

export function draftOf({ settings, grid, exits, treasure, arrows, otyughs, start, end }: Dungeon): Draft {
  const marksAt = (cell: Cell): [unknown, number][] => [
    [hasSide(exits[cell], EAST), MARK.east],
    [hasSide(exits[cell], SOUTH), MARK.south],
    [cell === start, MARK.start],
    [cell === end, MARK.end],
    [treasure[cell], MARK.treasure],
    [arrows[cell], MARK.arrow],
    [otyughs[cell], MARK.otyugh],
  ];
  const cells = Array.from(exits, (_, cell) => marksAt(cell).reduce((all, [on, mark]) => (on ? all | mark : all), 0));
  // No field sets the percent. It is kept since several may fit one drawing, and the file's own is then the right one.
  return {
    rows: grid.rows,
    cols: grid.cols,
    cells,
    settings: { wrap: grid.wraps ? "wrap" : "", percent: String(settings.percent) },
  };
}

/** What is drawn, right or wrong. A passage across a solid border is left out, and comes back if the border wraps. */
export function contentsOf({ rows, cols, cells, settings }: Draft): Omit<Dungeon, "settings"> {
  const grid = new Grid(rows, cols, settings.wrap !== "");
  const exits = new Uint8Array(grid.size);
  for (const [cell, value] of cells.entries()) {
    for (const heading of [EAST, SOUTH]) {
      const beyond = grid.neighbour(cell, heading);
      if (beyond === NOWHERE || !has(value, sideMark(heading))) continue;
      exits[cell] |= 1 << heading;
      exits[beyond] |= 1 << opposite(heading);
    }
  }
  const layer = (mark: number): Uint8Array => Uint8Array.from(cells, (value) => Number(has(value, mark)));
  const [start, end] = [MARK.start, MARK.end].map((mark) => cells.findIndex((value) => has(value, mark)));
  const otyughs = layer(MARK.otyugh);
  // Wherever there are Otyughs, one is in the end cave.
  if (end !== NOWHERE && otyughs.includes(1)) otyughs[end] = 1;
  return { grid, exits, treasure: layer(MARK.treasure), arrows: layer(MARK.arrow), otyughs, start, end };
}
