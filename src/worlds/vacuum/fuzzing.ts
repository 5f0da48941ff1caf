import { type Fuzzing, shrinkInteger, shrinkLayer } from "../../core/contract/fuzzing.js";
import { cropsOf } from "../../core/grid/crop.js";
import { Grid } from "../../core/grid/grid.js";
import { counted, grouped } from "../../core/text/text.js";
import { ampleSteps, withinReach } from "./ample-steps.js";
import type { VacuumGame } from "./game.js";
import { distancesFromDock, type House, MOST_DIRT } from "./house.js";

/** A sweep takes a tiny house through every battery and every number of steps up to these. */
const SWEPT_BATTERY = 9;
const SWEPT_STEPS = 36;

const upTo = (most: number, least = 0): number[] => Array.from({ length: most - least + 1 }, (_, at) => least + at);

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

  *sweep(rng) {
    // First one cell with more dirt than a trip can clean, and then corridors.
    for (let cells = [0, MOST_DIRT]; ; cells = [0, ...upTo(rng.between(1, 2)).map(() => rng.pick([0, 1, MOST_DIRT]))]) {
      const limits = upTo(SWEPT_BATTERY, 1).flatMap((maxBattery) =>
        upTo(SWEPT_STEPS).map((maxSteps) => ({ maxBattery, maxSteps })),
      );
      for (const limit of rng.shuffle(limits)) {
        const [rows, cols] = rng.shuffle([1, cells.length]);
        const dock = rng.pick([0, cells.length - 1]);
        const dirt = Uint8Array.from(dock === 0 ? cells : cells.toReversed());
        yield {
          format: "house",
          title: "",
          grid: new Grid(rows, cols, false),
          walls: dirt.map(() => 0),
          dirt,
          dock,
          ...limit,
        };
      }
    }
  },

  *shrink(house) {
    yield* simplerLayouts(house);
    for (const maxBattery of shrinkInteger(house.maxBattery)) {
      yield { ...house, maxBattery };
      // A smaller battery takes more trips, so steps that were ample may be so no longer.
      const maxSteps = ampleSteps({ ...house, maxBattery });
      if (maxSteps > house.maxSteps) yield { ...house, maxBattery, maxSteps };
    }
    if (house.maxSteps > ampleSteps(house)) yield { ...house, maxSteps: ampleSteps(house) };
    for (const maxSteps of shrinkInteger(house.maxSteps)) yield { ...house, maxSteps };
    if (house.format === "plain") yield { ...house, format: "house" };
    // A fault at a limit moves when the house or the battery does, so the steps are swept again for each.
    if (house.maxSteps >= ampleSteps(house)) return;
    const batteries = upTo(Math.min(house.maxBattery - 1, SWEPT_BATTERY)).map((maxBattery) => ({
      ...house,
      maxBattery,
    }));
    for (const simpler of [house, ...simplerLayouts(house), ...batteries]) {
      const most = simpler === house ? Math.min(house.maxSteps - 1, SWEPT_STEPS) : SWEPT_STEPS;
      for (const maxSteps of upTo(most)) yield { ...simpler, maxSteps };
    }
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
    return { kind: "dirt-left", message: `It had enough steps, but left ${grouped(left)} dirt within reach ${after}.` };
  },
};

function* simplerLayouts(house: House): Generator<House> {
  const { walls, dirt, dock } = house;
  for (const crop of cropsOf(house.grid))
    yield { ...house, grid: crop.grid, walls: crop.layer(walls), dirt: crop.layer(dirt), dock: crop.cell(dock) };
  for (const fewer of shrinkLayer(dirt)) yield { ...house, dirt: fewer };
  for (const fewer of shrinkLayer(walls)) yield { ...house, walls: fewer };
  for (const [cell, level] of dirt.entries())
    for (const lower of shrinkInteger(level, 1)) yield { ...house, dirt: dirt.with(cell, lower) };
}
