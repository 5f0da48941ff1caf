import { tour } from "../../bench/maze-tour.js";
import type { Random } from "../../src/core/grid/random.js";
import { CLUE_WEIGHTS } from "../../src/worlds/maze/agents/champion/clues.js";
import { Champion } from "../../src/worlds/maze/agents/champion/index.js";
import { LABYRINTHS, STYLES } from "../../src/worlds/maze/agents/champion/styles.js";
import { WallModel } from "../../src/worlds/maze/agents/champion/wall-model.js";
import { LESSONS } from "./lessons.js";

const FINDINGS_A_STYLE = 150_000;
/** Later in a game the model has adapted to the maze, and its first weights matter little. */
const FINDINGS_A_GAME = 300;
const RATES = [0.02, 0.01, 0.003, 0.001, 0.0003];
/** Keeps a weight small where the clue is rare, or says what others say. */
const SHRINKAGE = 0.0002;

interface Finding {
  readonly clues: readonly number[];
  readonly wall: boolean;
  /** The chance that the clues decide it, and not a labyrinth's lattice. */
  readonly relevance: number;
}

class RecordingModel extends WallModel {
  readonly record: Finding[] = [];

  constructor(private readonly onLattice: boolean) {
    super();
  }

  override learn(...[survey, place, parity, wall]: Parameters<WallModel["learn"]>): number {
    const expected = super.learn(survey, place, parity, wall);
    const relevance = this.onLattice ? this.lattice.chanceOfDoorway : 1;
    if (this.record.length < FINDINGS_A_GAME) this.record.push({ clues: [...this.clues], wall, relevance });
    return expected;
  }
}

/** What the champion itself finds in mazes of a style: the places that it tries are no fair sample of the cells. */
function findingsIn(style: number, random: Random): Finding[] {
  const lessons = LESSONS.filter((lesson) => lesson.style === style);
  const findings: Finding[] = [];
  while (findings.length < FINDINGS_A_STYLE) {
    for (const { make, weight } of lessons) {
      for (let game = 0; game < weight; game++) {
        const model = new RecordingModel(style < LABYRINTHS);
        tour(make(random), () => new Champion(model));
        findings.push(...model.record);
      }
    }
  }
  return findings;
}

/** Logistic regression, by stochastic gradient descent. */
function regress(findings: Finding[], random: Random): Float64Array {
  const weights = new Float64Array(CLUE_WEIGHTS.length);
  for (const rate of RATES) {
    for (const { clues, wall, relevance } of random.shuffle(findings)) {
      const logOdds = clues.reduce((sum, value, clue) => sum + value * weights[clue], 0);
      const error = relevance * (Number(wall) - 1 / (1 + Math.exp(-logOdds)));
      for (let clue = 0; clue < weights.length; clue++) {
        weights[clue] += rate * (error * clues[clue] - SHRINKAGE * weights[clue]);
      }
    }
  }
  return weights;
}

/** A new table of clue weights. */
export function fitClues(random: Random): number[][] {
  const byStyle = STYLES.map((_, style) => regress(findingsIn(style, random), random));
  return CLUE_WEIGHTS.map((_, clue) => byStyle.map((weights) => weights[clue]));
}
