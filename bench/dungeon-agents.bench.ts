import { play } from "../src/core/play/referee.js";
import { Adviser, type Hint } from "../src/worlds/dungeon/agents/adviser.js";
import { FEATURES, type Feature, featuresOf } from "../src/worlds/dungeon/agents/champion/features.js";
import { Network, type Policy } from "../src/worlds/dungeon/agents/champion/network.js";
import WEIGHTS from "../src/worlds/dungeon/agents/champion/weights.json" with { type: "json" };
import type { Dungeon } from "../src/worlds/dungeon/dungeon.js";
import type { DungeonGame } from "../src/worlds/dungeon/game.js";
import { dungeon } from "../src/worlds/dungeon/index.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

const GAMES_IN_FAMILY = 500;
const FAMILIES = dungeon.families.filter((family) => family !== "hunt");
/** Sides whose squares are a factor of ten apart. */
const SIZES = [316, 1000];
/** A quick typist's milliseconds between two key presses. */
const KEY_PRESS = 200;
const RISK_BANDS = [0, 0.1, 0.3, 0.6, 1];

const seeds = (count: number): number[] => Array.from({ length: count }, (_, seed) => seed + 1);
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
const large = (size: number): Dungeon => dungeon.generate({ seed: 1, family: "classic", size });

/** Plays a game by its hints, and tells of each once it is taken. */
function followHints(
  map: Dungeon,
  seed: number,
  policy?: Policy,
  tell?: (hint: Hint, game: DungeonGame) => void,
): boolean {
  const game = dungeon.start(map, seed);
  const adviser = new Adviser(dungeon.brief(map), policy);
  adviser.observe(game.observation);
  while (game.outcome === undefined) {
    const hint = adviser.hint();
    adviser.observe(game.step(hint.action).observation, hint.action);
    tell?.(hint, game);
  }
  return game.won;
}

/** A rule in the network's place: finish a wounded Otyugh, or else try the safest doorway, with an arrow unless its risk is low. */
const safestDoorway: Policy = ({ doorways, knowledge }) => {
  const safest = doorways.reduce((best, doorway) => (doorway.risk < best.risk ? doorway : best));
  if (knowledge.chart.quiver === 0 || safest.risk < 0.1) return { doorway: safest, shoots: false };
  return { doorway: doorways.find(({ isHit }) => isHit) ?? safest, shoots: true };
};

/** The network, with these inputs averaged over the doorways, so that they cannot tell one from another. */
function blindTo(...features: Feature[]): Policy {
  const network = new Network(WEIGHTS);
  return (frontier) => {
    const inputs = featuresOf(frontier);
    for (const index of features.map((feature) => FEATURES.indexOf(feature))) {
      const average = mean(inputs.map((ofDoorway) => ofDoorway[index]));
      for (const ofDoorway of inputs) ofDoorway[index] = average;
    }
    return network.choose(frontier, inputs);
  };
}

const WITHOUT: Record<string, Policy> = {
  "the network": safestDoorway,
  "the chances of a lair": blindTo("risk", "lairChance", "lairDoubt"),
  "the features of the end": blindTo("endChance", "tooNearForEnd", "endsBehind"),
  "the features of the ground beyond": blindTo(
    "waysOn",
    "newGroundChance",
    "placesBehind",
    "placesInReach",
    "arrowsInReach",
  ),
  "the features of rivals": blindTo("rivalLairs", "newGroundOfRivals"),
};

function compareAgents(): void {
  const games = FAMILIES.flatMap((family) =>
    seeds(GAMES_IN_FAMILY).map((seed) => ({ family, seed, map: dungeon.generate({ seed, family }) })),
  );
  const percents = (wins: (map: Dungeon, seed: number) => boolean): number[] =>
    games.map(({ map, seed }) => (wins(map, seed) ? 100 : 0));

  // The champion is its hints, so its games also show whether the stated risks come true.
  const bands = RISK_BANDS.map((most) => ({ most, steps: 0, stated: 0, died: 0 }));
  const count = ({ risk }: Hint, game: DungeonGame): void => {
    const band = bands[RISK_BANDS.findIndex((most) => risk <= most)];
    band.steps++;
    band.stated += risk;
    band.died += Number(game.outcome === "eaten");
  };
  const champion = percents((map, seed) => followHints(map, seed, undefined, count));
  const [baseline, random] = [dungeon.agents.baseline, dungeon.agents.random].map((agent) =>
    percents((map, seed) => play(dungeon, map, agent, { seed }).won),
  );
  for (const [name, results] of Object.entries({ champion, baseline, random })) {
    for (const family of FAMILIES)
      figure(`${name}: % of ${family} won`, mean(results.filter((_, game) => games[game].family === family)));
    figure(`${name}: % of all ${games.length} games won`, mean(results));
  }
  for (const { most, steps, stated, died } of bands) {
    const name = `${steps} hints with a risk up to ${100 * most}%: deaths, of ${stated.toFixed(1)} foretold`;
    figure(name, died, most === 0 ? { atMost: 0 } : undefined);
  }

  const showLoss = (part: string, results: number[]): void => {
    const losses = results.map((result, game) => champion[game] - result);
    const loss = mean(losses);
    const error = Math.sqrt(mean(losses.map((each) => (each - loss) ** 2)) / games.length);
    figure(`without ${part}: points lost, ± ${error.toFixed(1)}`, loss);
  };
  showLoss("the inference and the network (baseline)", baseline);
  for (const [part, policy] of Object.entries(WITHOUT))
    showLoss(
      part,
      percents((map, seed) => followHints(map, seed, policy)),
    );
}

/** The most CPU milliseconds that a turn of this game takes, each turn at its best of two runs. */
function slowestHint(map: Dungeon, seed: number): number {
  const [first, second]: number[][] = [[], []];
  for (const times of [first, second]) {
    let started = process.cpuUsage();
    followHints(map, seed, undefined, () => {
      const { user, system } = process.cpuUsage(started);
      times.push((user + system) / 1000);
      started = process.cpuUsage();
    });
  }
  return first.reduce((most, time, step) => Math.max(most, Math.min(time, second[step])), 0);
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
