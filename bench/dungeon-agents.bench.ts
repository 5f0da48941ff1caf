import { play } from "../src/core/play/referee.js";
import type { Dungeon } from "../src/worlds/dungeon/dungeon.js";
import { dungeon } from "../src/worlds/dungeon/index.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

const GAMES = 50;
/** Sides whose squares are a factor of ten apart. */
const SIZES = [316, 1000];
/** A quick typist's milliseconds between two key presses. */
const KEY_PRESS = 200;

const seeds = (count: number): number[] => Array.from({ length: count }, (_, seed) => seed + 1);
const large = (size: number): Dungeon => dungeon.generate({ seed: 1, family: "classic", size });

/** The milliseconds of the champion's slowest action in a game, each action at its best of two runs. */
function slowestAction(map: Dungeon, seed: number): number {
  const [first, second] = [0, 1].map((): number[] => {
    const game = dungeon.start(map, seed);
    const agent = dungeon.agents.champion(dungeon.brief(map), seed);
    const times: number[] = [];
    while (game.outcome === undefined) {
      const started = performance.now();
      game.step(agent.act(game.observation));
      times.push(performance.now() - started);
    }
    return times;
  });
  return first.reduce((most, time, step) => Math.max(most, Math.min(time, second[step])), 0);
}

function compareAgents(): void {
  for (const family of dungeon.families.filter((name) => name !== "hunt")) {
    for (const [name, agent] of Object.entries(dungeon.agents)) {
      const wins = seeds(GAMES).filter(
        (seed) => play(dungeon, dungeon.generate({ seed, family }), agent, { seed }).won,
      );
      figure(`${family}: games won of ${GAMES} by ${name}`, wins.length);
    }
  }
}

function timeHints(): void {
  for (const side of [10, 50]) {
    const places = side * side;
    const settings = { rows: side, cols: side, interconnectivity: places / 10, percent: 8, wrap: false };
    const times = seeds(4).map((seed) =>
      slowestAction(dungeon.build({ ...settings, otyughs: 0.1 * places }, seed), seed),
    );
    figure(`${side} × ${side}, few arrows: the slowest hint, in ms`, Math.max(...times), { atMost: KEY_PRESS });
  }
}

function timeLargeDungeons(): void {
  const maps = SIZES.map(large);
  for (const name of ["champion", "baseline"]) {
    const steps = maps.map(() => 0);
    const jobs = maps.map((map, index) => (): void => {
      steps[index] = play(dungeon, map, dungeon.agents[name]).steps;
    });
    const [small, big] = fastest(jobs, 2).map((time, index) => time / steps[index]);
    figure(`${name}: time a step, with ten times the places`, big / small, { atMost: 2 });
  }
  figure("champion: peak megabytes in 1000 × 1000", peakMegabytes([process.argv[1], "--large"]), { atMost: 512 });
}

if (process.argv[2] === "--large") play(dungeon, large(1000), dungeon.agents.champion);
else {
  compareAgents();
  timeHints();
  timeLargeDungeons();
}
