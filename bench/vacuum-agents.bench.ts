import { play } from "../src/core/play/referee.js";
import { generateHardHouse, HARD_FAMILIES } from "../src/worlds/vacuum/hard-houses.js";
import { distancesFromDock, type House, type VacuumAgent } from "../src/worlds/vacuum/house.js";
import { vacuum } from "../src/worlds/vacuum/index.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

const { champion, baseline, random } = vacuum.agents;
const HOUSES_IN_A_FAMILY = 40;
const HARD_HOUSES_IN_A_FAMILY = 200;
/** Sides whose squares are a factor of ten apart. */
const [SMALL, LARGE] = [95, 300];
/** The side of a house of 15,000 cells. */
const COURSE_SIDE = 123;

const generated = (family: string, size?: number, seed = 1): House => vacuum.generate({ seed, family, size });
const housesOf = (family: string): House[] =>
  Array.from({ length: HOUSES_IN_A_FAMILY }, (_, index) => generated(family, undefined, index + 1));

const [childFamily] = process.argv.slice(2);
if (childFamily !== undefined) play(vacuum, generated(childFamily, LARGE), champion);
else {
  compareScores();
  compareOnHardHouses();
  compareSpeeds();
  compareSearches();
  measureGrowth();
}

/** The geometric mean of an agent's score over the baseline's. */
function scoreOverBaseline(agent: VacuumAgent, houses: readonly House[]): number {
  const logs = houses.map((house) => Math.log(play(vacuum, house, agent).score / play(vacuum, house, baseline).score));
  return Number(Math.exp(logs.reduce((sum, log) => sum + log) / logs.length).toFixed(3));
}

/** With ample steps and with too few. */
function compareScores(): void {
  const table: Record<string, Record<string, number>> = {};
  for (const family of vacuum.families) {
    const ample = housesOf(family);
    const short: House[] = ample.map((house) => ({
      ...house,
      maxSteps: Math.floor(0.6 * play(vacuum, house, baseline).steps),
    }));
    table[family] = {};
    for (const [steps, houses] of Object.entries({ ample, short })) {
      for (const [name, agent] of Object.entries({ champion, random })) {
        table[family][`${name}, ${steps} steps`] = scoreOverBaseline(agent, houses);
      }
    }
  }
  console.log(`Score over the baseline's, on ${HOUSES_IN_A_FAMILY} houses of each family (lower is better)`);
  console.table(table);
}

function compareOnHardHouses(): void {
  const rows = HARD_FAMILIES.map((family) => {
    const houses = Array.from({ length: HARD_HOUSES_IN_A_FAMILY }, (_, index) =>
      generateHardHouse({ seed: index + 1, family }),
    );
    return [family, { champion: scoreOverBaseline(champion, houses) }];
  });
  console.log(`The same, on ${HARD_HOUSES_IN_A_FAMILY} hard houses of each family`);
  console.table(Object.fromEntries(rows));
}

/** Why the agents have a search of their own: `distancesFrom` covers the house, and they search at most moves. */
function compareSearches(): void {
  const house = generated("hall", COURSE_SIDE);
  const playing = () => play(vacuum, house, baseline).steps;
  const [search, game] = fastest([() => distancesFromDock(house), playing]);
  figure("15,000 cells: one search of the whole house over a step of the baseline", search / (game / playing()));
}

function compareSpeeds(): void {
  const sets = {
    "houses of the default sizes": vacuum.families.flatMap(housesOf),
    "15,000 cells": vacuum.families.map((family) => generated(family, COURSE_SIDE)),
  };
  for (const [name, houses] of Object.entries(sets)) {
    const jobs = [champion, baseline].map(
      (agent) => () => houses.reduce((steps, house) => steps + play(vacuum, house, agent).steps, 0),
    );
    const [ours, theirs] = fastest(jobs).map((milliseconds, index) => (1000 * milliseconds) / jobs[index]());
    figure(`${name}: the champion's microseconds a step`, ours, { atMost: 1000 });
    figure(`${name}: the champion's time a step over the baseline's`, ours / theirs, { atMost: 10 });
  }
}

function measureGrowth(): void {
  for (const family of vacuum.families) {
    const [small, large] = [SMALL, LARGE].map((size) => generated(family, size));
    // Ten small games against one large, or warming up would count as part of the small one's time.
    const [tenSmall, oneLarge] = fastest(
      [Array(10).fill(small), [large]].map((houses) => () => houses.map((house) => play(vacuum, house, champion))),
      2,
    );
    figure(`${family}: the champion's time at ten times the cells`, (10 * oneLarge) / tenSmall, { atMost: 20 });
    figure(`${family}: peak megabytes at ${LARGE} by ${LARGE}`, peakMegabytes([process.argv[1], family]), {
      atMost: 512,
    });
  }
}
