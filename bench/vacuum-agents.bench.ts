import { play } from "../src/core/play/referee.js";
import type { House } from "../src/worlds/vacuum/house.js";
import { vacuum } from "../src/worlds/vacuum/index.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

const { champion, baseline, random } = vacuum.agents;
const HOUSES_IN_A_FAMILY = 40;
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
  compareSpeeds();
  measureGrowth();
}

/** Geometric means of each agent's score over the baseline's, with ample steps and with too few. */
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
      const [base, ...others] = [baseline, champion, random].map((agent) =>
        houses.reduce((sum, house) => sum + Math.log(play(vacuum, house, agent).score) / houses.length, 0),
      );
      for (const [index, name] of ["champion", "random"].entries()) {
        table[family][`${name}, ${steps} steps`] = Number(Math.exp(others[index] - base).toFixed(3));
      }
    }
  }
  console.log(`Score over the baseline's, on ${HOUSES_IN_A_FAMILY} houses of each family (lower is better)`);
  console.table(table);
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
