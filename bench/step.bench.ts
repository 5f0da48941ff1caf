import { execFileSync } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { Random } from "../src/core/grid/random.js";
import { type DungeonAction, dungeon, type Game, maze, vacuum } from "../src/index.js";
import { ACTIONS as MAZE_ACTIONS } from "../src/worlds/maze/maze.js";
import { ACTIONS as VACUUM_ACTIONS } from "../src/worlds/vacuum/house.js";
import { bareDungeon, bareMaze, bareVacuum } from "./bare-loops.js";
import { fastest, figure } from "./measure.js";

const STEPS = 2_000_000;

/** Random actions, each drawn again if it would end the game, so that both loops run their full length. */
function randomCodes<Action extends string>(game: Game<unknown, Action>, actions: readonly Action[]): Uint8Array {
  const rng = Random.from(1);
  const codes = new Uint8Array(STEPS);
  let now = game;
  for (let step = 0; step < STEPS; ) {
    const trial = now.clone();
    codes[step] = rng.below(actions.length);
    trial.step(actions[codes[step]]);
    if (trial.outcome !== undefined) continue;
    now = trial;
    step++;
  }
  return codes;
}

interface Race {
  codes(): Uint8Array;
  bare(codes: Uint8Array): number;
  stepped(codes: Uint8Array): number;
}

const RACES: Record<string, () => Race> = {
  maze() {
    const map = { ...maze.generate({ seed: 1, family: "looped", size: 15 }), maxSteps: 2 * STEPS };
    const stepped = (codes: Uint8Array): number => {
      const game = maze.start(map);
      let sum = 0;
      for (let i = 0; i < codes.length; i++) {
        const { wall, bookmark } = game.step(MAZE_ACTIONS[codes[i]]).observation;
        sum = (sum + Number(wall) + bookmark) | 0;
      }
      return sum;
    };
    return { codes: () => randomCodes(maze.start(map), MAZE_ACTIONS), bare: (codes) => bareMaze(map, codes), stepped };
  },

  vacuum() {
    const map = { ...vacuum.generate({ seed: 1, family: "flat", size: 15 }), maxSteps: 2 * STEPS, maxBattery: STEPS };
    const actions = VACUUM_ACTIONS.slice(0, -1);
    const stepped = (codes: Uint8Array): number => {
      const game = vacuum.start(map);
      let sum = 0;
      for (let i = 0; i < codes.length; i++) {
        const { walls, dirt, battery } = game.step(actions[codes[i]]).observation;
        sum = (sum + walls.length + dirt + battery) | 0;
      }
      return sum;
    };
    return { codes: () => randomCodes(vacuum.start(map), actions), bare: (codes) => bareVacuum(map, codes), stepped };
  },

  dungeon() {
    const small = dungeon.build({ rows: 12, cols: 12, interconnectivity: 30, percent: 30, wrap: true, otyughs: 8 }, 1);
    // The step limit follows the settings, and millions of steps need that of a larger dungeon.
    const map = { ...small, settings: { ...small.settings, rows: 10_000 } };
    const actions: DungeonAction[] = ["m n", "m e", "m s", "m w", "p", "s n 1", "s e 1", "s s 1", "s w 1"];
    const stepped = (codes: Uint8Array): number => {
      const game = dungeon.start(map);
      let sum = 0;
      for (let i = 0; i < codes.length; i++) {
        const { row, col, smell, quiver, arrows, rubies } = game.step(actions[codes[i]]).observation;
        const strength = smell === "none" ? 0 : smell === "faint" ? 1 : 2;
        sum = (sum + row * map.grid.cols + col + strength + quiver + arrows + rubies) | 0;
      }
      return sum;
    };
    return { codes: () => randomCodes(dungeon.start(map), actions), bare: (codes) => bareDungeon(map, codes), stepped };
  },
};

const world = process.argv[2];
if (world === undefined) {
  // A process for each world, as a program that trains on one world would be.
  for (const [name, race] of Object.entries(RACES)) {
    execFileSync(process.execPath, [process.argv[1], name], {
      input: race().codes(),
      stdio: ["pipe", "inherit", "inherit"],
    });
  }
} else {
  const { bare, stepped } = RACES[world]();
  const codes = await buffer(process.stdin);
  if (bare(codes) !== stepped(codes)) throw new Error(`The bare ${world} loop and step() disagree.`);
  const [bareTime, steppedTime] = fastest([() => bare(codes), () => stepped(codes)], 15);
  figure(`${world}: rate of step() / rate of a bare loop`, bareTime / steppedTime, { atLeast: 0.34 });
}
