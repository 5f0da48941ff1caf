import { GridTransform, type Orientation } from "../../core/grid/orientation.js";
import type { Dungeon } from "./dungeon.js";

export function orientDungeon(dungeon: Dungeon, orientation: Orientation): Dungeon {
  const to = new GridTransform(dungeon.grid, orientation);
  const { grid } = to;
  return {
    settings: { ...dungeon.settings, rows: grid.rows, cols: grid.cols },
    grid,
    exits: to.layer(dungeon.exits).map((sides) => to.sides(sides)),
    treasure: to.layer(dungeon.treasure),
    arrows: to.layer(dungeon.arrows),
    otyughs: to.layer(dungeon.otyughs),
    start: to.cell(dungeon.start),
    end: to.cell(dungeon.end),
  };
}
