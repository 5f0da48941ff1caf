import type { Place } from "../chart.js";
import { CLUE_WEIGHTS, readClues } from "./clues.js";
import { Lattice, type Parity } from "./lattice.js";
import { LABYRINTHS, STYLES } from "./styles.js";
import type { Survey } from "./survey.js";

const CLUES = CLUE_WEIGHTS.length;
/** A style believed less than this is not consulted. */
const NEGLIGIBLE = 0.02;
/** No style is ever ruled out, since one maze may mix several. */
const LEAST_BELIEF = 0.0001;
const LEAST_CHANCE = 0.001;
/** After this many findings, only one in `SAMPLE` is put to every style. */
const SETTLED = 64;
const SAMPLE = 4;
const LEARNING_RATE = 0.015;

/** Predicts walls. Each style has a logistic model that adapts to the maze, and is believed as far as it is right. */
export class WallModel {
  /** The chance of each style. */
  readonly belief = new Float64Array(STYLES.length).fill(1 / STYLES.length);
  protected readonly lattice = new Lattice();
  protected readonly clues = new Float64Array(CLUES);
  /** One style's weights after another's. */
  private readonly weights = new Float64Array(STYLES.length * CLUES);
  /** The chance that each style gave to the latest finding. */
  private readonly fits = new Float64Array(STYLES.length);
  private findings = 0;
  private walls = 0;
  /** The log-odds of a wall among the findings so far. */
  private wallOdds = -1;

  constructor() {
    CLUE_WEIGHTS.forEach((byStyle, clue) => {
      for (const style of byStyle.keys()) this.weights[style * CLUES + clue] = byStyle[style];
    });
  }

  chanceOfWall(survey: Survey, place: Place, parity: Parity): number {
    const { belief, lattice } = this;
    lattice.focus(parity, survey.passagesAround(place), survey.wallsAround(place));
    // Junctions and pillars are most of what a labyrinth asks about, and they need no clues.
    if (belief[0] + belief[1] > 1 - NEGLIGIBLE && lattice.chanceOfDoorway < NEGLIGIBLE)
      return lattice.chanceOfWall(0.5);

    readClues(survey, place, this.wallOdds, this.clues);
    let chance = 0;
    let total = 0;
    for (let style = 0; style < STYLES.length; style++) {
      if (belief[style] < NEGLIGIBLE) continue;
      const byClues = this.byClues(style);
      chance += belief[style] * (style < LABYRINTHS ? lattice.chanceOfWall(byClues) : byClues);
      total += belief[style];
    }
    return chance / total;
  }

  /** Takes in a finding before it is charted, and returns the chance that it had been given. */
  learn(survey: Survey, place: Place, parity: Parity, wall: boolean): number {
    const { belief, lattice, fits } = this;
    lattice.focus(parity, survey.passagesAround(place), survey.wallsAround(place));
    readClues(survey, place, this.wallOdds, this.clues);
    const leastBelief = this.findings < SETTLED || this.findings % SAMPLE === 0 ? 0 : NEGLIGIBLE;
    let shut = 0.5;
    let consulted = 0;
    let expected = 0;
    for (let style = 0; style < STYLES.length; style++) {
      if (belief[style] < leastBelief) continue;
      const byClues = this.byClues(style);
      const onLattice = style < LABYRINTHS;
      if (belief[style] >= NEGLIGIBLE) {
        this.adapt(style, (Number(wall) - byClues) * (onLattice ? lattice.chanceOfDoorway : 1));
        if (onLattice) shut = byClues;
      }
      const chance = onLattice ? lattice.chanceOfWall(byClues) : byClues;
      fits[style] = wall ? chance : 1 - chance;
      consulted += belief[style];
      expected += belief[style] * fits[style];
    }
    expected /= consulted;
    this.reweigh(leastBelief, expected);
    lattice.learn(wall, shut);
    this.findings++;
    if (wall) this.walls++;
    this.wallOdds = Math.log((this.walls + 1) / (this.findings - this.walls + 3));
    return expected;
  }

  /** Bayes' rule, among the styles that were consulted. */
  private reweigh(leastBelief: number, expected: number): void {
    const { belief, fits } = this;
    let total = 0;
    for (let style = 0; style < STYLES.length; style++) {
      if (belief[style] >= leastBelief) belief[style] = (belief[style] * fits[style]) / expected + LEAST_BELIEF;
      total += belief[style];
    }
    for (let style = 0; style < STYLES.length; style++) belief[style] /= total;
  }

  private byClues(style: number): number {
    const { weights, clues } = this;
    let logOdds = 0;
    for (let clue = 0; clue < CLUES; clue++) logOdds += weights[style * CLUES + clue] * clues[clue];
    return LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) / (1 + Math.exp(-logOdds));
  }

  private adapt(style: number, error: number): void {
    const { weights, clues } = this;
    const step = LEARNING_RATE * error;
    for (let clue = 0; clue < CLUES; clue++) weights[style * CLUES + clue] += step * clues[clue];
  }
}
