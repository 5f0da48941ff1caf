import { play } from "../src/core/play/referee.js";
import { Adviser, type Hint } from "../src/worlds/dungeon/agents/adviser.js";
import type { Dungeon } from "../src/worlds/dungeon/dungeon.js";
import type { DungeonGame } from "../src/worlds/dungeon/game.js";
import { dungeon } from "../src/worlds/dungeon/index.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

const GAMES = 50;
/** Sides whose squares are a factor of ten apart. */
const SIZES = [316, 1000];
/** A quick typist's milliseconds between two key presses. */
const KEY_PRESS = 200;
const RISK_BANDS = [0, 0.01, 0.1, 0.3, 0.6, 1];

const seeds = (count: number): number[] => Array.from({ length: count }, (_, seed) => seed + 1);
const large = (size: number): Dungeon => dungeon.generate({ seed: 1, family: "classic", size });

/** Plays a game by its hints, and tells of each, with what followed and the CPU milliseconds that it took. */
function followHints(map: Dungeon, seed: number, tell: (hint: Hint, game: DungeonGame, time: number) => void): boolean {
  const game = dungeon.start(map, seed);
  const adviser = new Adviser(dungeon.brief(map), seed);
  adviser.observe(game.observation);
  while (game.outcome === undefined) {
    const started = process.cpuUsage();
    const hint = adviser.hint();
    const { user, system } = process.cpuUsage(started);
    adviser.observe(game.step(hint.action).observation, hint.action);
    tell(hint, game, (user + system) / 1000);
  }
  return game.won;
}

/** The slowest hint in a game, each hint at its best of two runs. */
function slowestHint(map: Dungeon, seed: number): number {
  const [first, second]: number[][] = [[], []];
  for (const times of [first, second]) followHints(map, seed, (_hint, _game, time) => times.push(time));
  return first.reduce((most, time, step) => Math.max(most, Math.min(time, second[step])), 0);
}

/** The champion is its hints, so its games also show whether the stated risks come true. */
function compareAgents(): void {
  const bands = RISK_BANDS.map((most) => ({ most, steps: 0, stated: 0, died: 0 }));
  const count = ({ risk }: Hint, game: DungeonGame): void => {
    const band = bands[RISK_BANDS.findIndex((most) => risk <= most)];
    band.steps++;
    band.stated += risk;
    band.died += Number(game.outcome === "eaten");
  };
  for (const family of dungeon.families.filter((name) => name !== "hunt")) {
    for (const [name, agent] of Object.entries(dungeon.agents)) {
      const wins = seeds(GAMES).filter((seed) => {
        const map = dungeon.generate({ seed, family });
        return name === "champion" ? followHints(map, seed, count) : play(dungeon, map, agent, { seed }).won;
      });
      figure(`${family}: games won of ${GAMES} by ${name}`, wins.length);
    }
  }
  for (const { most, steps, stated, died } of bands) {
    const name = `${steps} hints with a risk up to ${100 * most}%: deaths, of ${stated.toFixed(1)} foretold`;
    figure(name, died, most === 0 ? { atMost: 0 } : undefined);
  }
}

function timeHints(): void {
  for (const side of [10, 50]) {
    const places = side * side;
    const settings = { rows: side, cols: side, interconnectivity: places / 10, percent: 8, wrap: false };
    const times = seeds(4).map((seed) =>
      slowestHint(dungeon.build({ ...settings, otyughs: 0.1 * places }, seed), seed),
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
