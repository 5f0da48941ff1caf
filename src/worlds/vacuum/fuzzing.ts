import { type Fuzzing, shrinkInteger, shrinkLayer } from "../../core/contract/fuzzing.js";
import { cropsOf } from "../../core/grid/crop.js";
import { Grid } from "../../core/grid/grid.js";
import { counted, grouped } from "../../core/text/text.js";
import { ampleSteps, withinReach } from "./ample-steps.js";
import type { VacuumGame } from "./game.js";
import { distancesFromDock, type House, MOST_DIRT } from "./house.js";

export const fuzzing: Fuzzing<House, VacuumGame> = {
  arbitrary(rng, size) {
    const grid = new Grid(rng.between(1, size), rng.between(1, size), false);
    const [wallShare, dirtShare] = [rng.pick([0, 0.2, 0.4]), rng.pick([0.1, 0.5, 1])];
    const walls = new Uint8Array(grid.size).map(() => Number(rng.chance(wallShare)));
    const dirt = walls.map((wall) =>
      wall || !rng.chance(dirtShare) ? 0 : rng.pick([1, rng.between(1, MOST_DIRT), MOST_DIRT]),
    );
    const dock = rng.below(grid.size);
    walls[dock] = dirt[dock] = 0;
    const maxBattery = rng.pick([rng.between(0, 4), rng.between(3, 4 * size), 20 * rng.between(1, size)]);
    const format = rng.chance(0.8) ? "house" : "plain";
    const house = { format, title: "", maxBattery, grid, walls, dirt, dock } as const;
    return { ...house, maxSteps: rng.chance(0.7) ? ampleSteps(house) : rng.between(0, 4 * size) };
  },

  *shrink(house) {
    const { walls, dirt, dock } = house;
    for (const crop of cropsOf(house.grid))
      yield { ...house, grid: crop.grid, walls: crop.layer(walls), dirt: crop.layer(dirt), dock: crop.cell(dock) };
    for (const fewer of shrinkLayer(dirt)) yield { ...house, dirt: fewer };
    for (const fewer of shrinkLayer(walls)) yield { ...house, walls: fewer };
    for (const [cell, level] of dirt.entries())
      for (const lower of shrinkInteger(level, 1)) yield { ...house, dirt: dirt.with(cell, lower) };
    for (const maxBattery of shrinkInteger(house.maxBattery)) {
      yield { ...house, maxBattery };
      // A smaller battery takes more trips, so steps that were ample may be so no longer.
      const maxSteps = ampleSteps({ ...house, maxBattery });
      if (maxSteps > house.maxSteps) yield { ...house, maxBattery, maxSteps };
    }
    if (house.maxSteps > ampleSteps(house)) yield { ...house, maxSteps: ampleSteps(house) };
    for (const maxSteps of shrinkInteger(house.maxSteps)) yield { ...house, maxSteps };
    if (house.format === "plain") yield { ...house, format: "house" };
  },

  faultOf({ map, outcome, docked, dirt, steps, chargeRate }) {
    const after = `after ${counted(steps, "step")}`;
    if (outcome === "dead") return { kind: "dead", message: `Its battery died ${after}.` };
    if (!docked) return { kind: "off-dock", message: `It ended away from the dock ${after}.` };
    if (map.maxSteps < ampleSteps(map, chargeRate)) return undefined;
    const left = distancesFromDock(map).reduce(
      (sum, moves, cell) => (withinReach(moves, map.maxBattery) ? sum + dirt[cell] : sum),
      0,
    );
    if (left === 0) return undefined;
    return { kind: "dirt-left", message: `It had ample steps, but left ${grouped(left)} dirt within reach ${after}.` };
  },
};
