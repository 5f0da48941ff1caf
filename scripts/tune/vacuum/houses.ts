import { type Cell, Grid } from "../../../src/core/grid/grid.js";
import { Random } from "../../../src/core/grid/random.js";
import { play } from "../../../src/core/play/referee.js";
import { withinReach } from "../../../src/worlds/vacuum/ample-steps.js";
import { VacuumGame } from "../../../src/worlds/vacuum/game.js";
import { layFloor } from "../../../src/worlds/vacuum/generator.js";
import { generateHardHouse } from "../../../src/worlds/vacuum/hard-houses.js";
import { distancesFromDock, type House, MOST_DIRT, type VacuumAgent } from "../../../src/worlds/vacuum/house.js";
import { vacuum } from "../../../src/worlds/vacuum/index.js";

/** A house has steps to spare, or at most about as many as `baseline` needs, or is large enough for many trips. */
export type Steps = "ample" | "short" | "many";

const PLENTY = 1_000_000;
/** The hard family `short` stands for all with even dirt, since the steps are set here. */
const HARD_FAMILIES = ["short", "short", "short", "patches", "patches", "rows", "specks", "halo", "distant"];

export interface TrainingHouse extends House {
  /** The steps that `baseline` needs to clean it. */
  readonly needed: number;
}

const neededIn = (house: House): number => play(vacuum, { ...house, maxSteps: PLENTY }, vacuum.agents.baseline).steps;

/** A house from the project's generators, mostly small, with a step limit set by what `baseline` needs there. */
export function trainingHouse(seed: number, steps: Steps): TrainingHouse {
  const random = Random.from(seed, "training house");
  if (steps === "many") {
    const house = vacuum.generate({ seed });
    return { ...house, needed: neededIn(house) };
  }
  if (steps === "short" && random.chance(0.1)) {
    // An island's steps are for its dirt, and not for the clean floor round it.
    const island = generateHardHouse({ seed, family: "island" });
    return { ...island, needed: island.maxSteps };
  }
  const house = withoutDirtBeyondReach(random.chance(0.3) ? drawnHouse(seed, random) : anyHouse(seed, random));
  const needed = neededIn(house);
  const fraction = random.fraction();
  const share = steps === "ample" ? 1.1 + 8 * fraction * fraction * fraction : 0.3 + 0.75 * fraction;
  return { ...house, needed, maxSteps: Math.ceil(share * needed) };
}

function anyHouse(seed: number, random: Random): House {
  if (random.chance(0.55)) {
    const size = random.chance(0.25) ? random.between(6, 9) : undefined;
    return generateHardHouse({ seed, family: random.pick(HARD_FAMILIES), size });
  }
  const house = vacuum.generate({ seed, size: random.between(7, random.pick([12, 16, 20, 28])) });
  return { ...house, maxBattery: Math.round(house.maxBattery * random.pick([0.7, 0.85, 1, 1, 1.5, 2.5])) };
}

/** As people draw them and no generator does: a plain room, dirty all over or in one part, with a large battery. */
function drawnHouse(seed: number, random: Random): House {
  const grid = new Grid(random.between(6, 16), random.between(6, random.pick([16, 16, 50])), false);
  const { walls, dock } = layFloor(random.pick(["hall", "hall", "flat"]), grid, random);
  const onRim = (line: number, lines: number): boolean => line < 2 || line >= lines - 2;
  const onEdge = (cell: Cell): boolean => onRim(grid.row(cell), grid.rows) || onRim(grid.col(cell), grid.cols);
  const wing = random.between(2, Math.ceil(grid.cols / 2));
  const [part, holds] = random.pick<[string, (cell: Cell) => boolean]>([
    ["all", () => true],
    ["middle", (cell) => !onEdge(cell)],
    ["edge", onEdge],
    ["wing", (cell) => grid.col(cell) <= wing],
    ["dock's wing", (cell) => Math.abs(grid.col(cell) - grid.col(dock)) <= wing / 2],
  ]);
  const chance = 0.3 + random.fraction();
  const dirt = walls.map((wall, cell) =>
    !wall && cell !== dock && holds(cell) && random.chance(chance) ? random.between(1, MOST_DIRT) : 0,
  );
  const maxBattery = (grid.rows + grid.cols) * random.pick([3, 5, 10, 30]);
  return { format: "house", title: `${part}, seed ${seed}`, maxSteps: PLENTY, maxBattery, grid, walls, dirt, dock };
}

/** Such dirt adds the same to every agent's score, and would hide their differences. */
function withoutDirtBeyondReach(house: House): House {
  const distances = distancesFromDock(house);
  return {
    ...house,
    dirt: house.dirt.map((level, cell) => (withinReach(distances[cell], house.maxBattery) ? level : 0)),
  };
}

/** A unit of dirt left costs this many times the steps that `baseline` needs for one. */
const DIRT_COST = 2;
/** How much the score itself counts. It leaps at the last unit of dirt, so alone it is mostly noise. */
const SCORE_SHARE = 0.2;

/** What training lowers: a mean of the logarithms of a gentler score and of the real one. */
export function lossOf(agent: VacuumAgent, house: TrainingHouse): number {
  const game = new VacuumGame(house);
  const player = agent(vacuum.brief(house), 0);
  while (game.outcome === undefined) game.step(player.act(game.observation));
  const gentle = game.steps + (DIRT_COST * house.needed * game.dirtLeft) / Math.max(1, game.dirtAtStart);
  return (1 - SCORE_SHARE) * Math.log(1 + gentle) + SCORE_SHARE * Math.log(1 + game.score);
}
