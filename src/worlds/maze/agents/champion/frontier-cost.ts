import { type Cell, COL_STEP, type Heading, ROW_STEP, turned } from "../../../../core/grid/grid.js";
import { Probe } from "./features.js";
import type { Hypothesis } from "./hypothesis.js";
import type { Policy } from "./policy.js";
import type { WallModel } from "./wall-model.js";
import {
  countIn,
  UNKNOWN_AHEAD,
  UNKNOWN_AROUND,
  UNKNOWN_BEHIND,
  UNKNOWN_FAR_CORNER,
  UNKNOWN_NEAR_CORNER,
  UNKNOWN_SIDE,
  WALL_BESIDE,
  WALL_CORNER,
} from "./window.js";

/** However hopeless a cell looks, it is only put off. */
const LEAST_CHANCE = 0.001;
/** The most that `UNKNOWN_AHEAD` can count. */
const CELLS_AHEAD = 7;

/** What it costs, in steps, to probe a frontier cell, so that a better cell can be weighed against a longer walk. */
export class FrontierCost {
  /** After `evaluate`: the cost of the risk of finding no new cell, and the rest of the cost, which may be negative. */
  risk = Number.NaN;
  rest = Number.NaN;
  /** The probe that was evaluated last before `keep`. */
  kept = new Probe();
  private probe = new Probe();
  private policy!: Policy;
  private aliasFactor = Number.NaN;

  constructor(private readonly model: WallModel) {}

  follow(policy: Policy): void {
    this.policy = policy;
    this.aliasFactor = Math.exp(policy.aliasChance);
  }

  /** Keeps the features just read, so that they need not be read again when the probe is made. */
  keep(): void {
    const { probe } = this;
    this.probe = this.kept;
    this.kept = probe;
  }

  /** @param facing The heading that led to the passage that the cell is probed from. */
  evaluate(hypothesis: Hypothesis, cell: Cell, facing: Heading, heading: Heading): void {
    const { policy, probe } = this;
    const { window, features, newLine } = probe.read(hypothesis, cell, heading);
    const alias = Math.min(1, this.aliasFactor * probe.chanceOfAlias);
    const hit = Math.max(LEAST_CHANCE, (1 - alias) * (1 - this.model.chanceOfWall(features)));
    const side = countIn(window, UNKNOWN_SIDE);
    const behind = countIn(window, UNKNOWN_BEHIND);
    const ahead = countIn(window, UNKNOWN_AHEAD);

    this.risk = Math.exp(
      policy.risk +
        policy.riskByLogOdds * Math.log(1 / hit - 1) +
        policy.riskIfBehindKnown * (1 - behind) +
        (policy.riskByUnknownAhead * (ahead - CELLS_AHEAD)) / CELLS_AHEAD +
        (newLine ? policy.riskIfNewLine : 0),
    );
    this.rest =
      (1 - hit) * (policy.miss + policy.missByUnknownBeside * (side + behind - 2)) +
      policy.alias * alias +
      policy.unknownSide * side +
      policy.unknownBehind * behind +
      policy.unknownNearCorner * countIn(window, UNKNOWN_NEAR_CORNER) +
      policy.unknownFarCorner * countIn(window, UNKNOWN_FAR_CORNER) +
      policy.unknownAhead * ahead +
      policy.unknownAround * countIn(window, UNKNOWN_AROUND) +
      policy.wallBeside * countIn(window, WALL_BESIDE) +
      policy.wallCorner * countIn(window, WALL_CORNER) +
      this.costOfCourse(hypothesis, facing);
  }

  /** The course shapes the ground covered, which decides how soon the wrap shows and how much is walked twice. */
  private costOfCourse({ wrap }: Hypothesis, facing: Heading): number {
    const { policy } = this;
    const { heading, row, col, newLine } = this.probe;
    const horizontal = COL_STEP[heading] !== 0;
    let cost = heading === facing ? policy.straight : heading === turned(facing, 1) ? policy.rightTurn : 0;
    if (horizontal) cost += policy.horizontal;
    if (newLine) cost += policy.newLine;
    if (horizontal ? wrap.cols : wrap.rows) return wrap.rows && wrap.cols ? cost : cost + policy.alongWrap;
    cost += policy.outward * Math.sign(col * COL_STEP[heading] + row * ROW_STEP[heading]);
    if (wrap.rows || wrap.cols) return cost;
    if (ROW_STEP[heading] + COL_STEP[heading] > 0) cost += policy.readingOrder;
    return heading === facing ? cost + policy.straightUnwrapped : cost;
  }
}
