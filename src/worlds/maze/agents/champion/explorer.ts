import type { Remark, Strategy } from "../../../../core/contract/agent.js";
import { EAST, type Heading, NORTH } from "../../../../core/grid/grid.js";
import { type MazeAction, type MazeObservation, MOVES } from "../../maze.js";
import { terrainOf, UNKNOWN, WALL } from "../occupancy-grid.js";
import { contradiction, Odometry } from "../odometry.js";
import { describeWrap } from "../wrap.js";
import { BookmarkRule } from "./bookmark-rule.js";
import { FrontierCost } from "./frontier-cost.js";
import { BOOKMARK_STEP, moveStep } from "./hypothesis.js";
import { Planner } from "./planner.js";
import { blendPolicies } from "./policy.js";
import { WallModel } from "./wall-model.js";
import type { FlatWeights } from "./weights.js";
import { WrapEstimator } from "./wrap-estimator.js";

/** The bumps in a row after which an assumed wrap is dropped. They grow with the square root of the probes. */
const MOST_BUMPS = 20;
const MOST_BUMPS_GROWTH = 3;
/** How much better the odds on a wrap must be, each time that an assumed one has led nowhere. */
const RETRACTION_PENALTY = 100;
/** The policy follows the belief after every probe at first, and then whenever the probes have grown by this factor. */
const BLEND_GROWTH = 1.3;
/** The number of probes at which risks count as the policy states them. */
const TYPICAL_PROBES = 40;
/** Some kinds shade into each other, so none of them may ever be near certain. */
const BELIEF_TO_REMARK = 0.75;

/** Frontier-based exploration that learns the maze's walls and its wrap as it goes. */
export class Explorer implements Strategy<MazeObservation, MazeAction> {
  private readonly odometry = new Odometry();
  private readonly estimator = new WrapEstimator();
  private readonly bookmarkRule = new BookmarkRule();
  private readonly model: WallModel;
  private readonly cost: FrontierCost;
  private readonly planner: Planner;
  /** The hypothesis that the route was planned on. */
  hypothesis = this.estimator.hypothesis;
  private facing = EAST;
  private probes = 0;
  /** The bumps since a passage was last found, and how much each adds to all risks. */
  private bumps = 0;
  private riskByBump = 0;
  private riskFactor = 1;
  private nextBlend = 0;
  private kind = -1;
  private chosen: MazeAction | undefined = undefined;
  /** The last move found a passage that has no bookmark. */
  private found = false;
  private exhausted = false;

  constructor(private readonly weights: FlatWeights) {
    this.model = new WallModel(weights.regressions, weights.priors);
    this.cost = new FrontierCost(this.model);
    this.planner = new Planner(this.cost);
  }

  observe(observation: MazeObservation, action?: MazeAction): void {
    const { odometry } = this;
    const overruled = action !== this.chosen;
    if (overruled) this.planner.route.length = 0;
    const moved = odometry.update(observation, action);
    if (this.exhausted) {
      if (moved !== undefined) this.idle(moved, observation);
      return;
    }
    if (action === "B") {
      this.estimator.update(BOOKMARK_STEP, odometry.wrap);
      this.bookmarkRule.noteBookmark();
    }
    this.found = moved !== undefined && this.observeMove(moved, observation, overruled);
  }

  choose(remark?: Remark): MazeAction {
    this.chosen = this.exhausted ? MOVES[NORTH] : this.explore(remark);
    return this.chosen;
  }

  /** With nothing left to find, no step is kept, so that memory does not grow with the length of the game. */
  private idle(heading: Heading, observation: MazeObservation): void {
    const { hypothesis } = this;
    const cell = hypothesis.map.neighbour(hypothesis.here, heading);
    if ((hypothesis.map.terrain[cell] === WALL) !== Boolean(observation.wall)) throw contradiction();
    if (!observation.wall) hypothesis.here = cell;
  }

  private explore(remark?: Remark): MazeAction {
    const { planner, found } = this;
    if (this.probes >= this.nextBlend) this.blend(remark);
    this.followEstimator(remark);
    if (found && this.bookmarkRule.due(this.hypothesis.wrap)) return "B";

    if (planner.route.length === 0) this.plan(remark);
    const heading = planner.route.pop();
    if (heading !== undefined) return MOVES[heading];
    remark?.("There is nowhere left to look.");
    this.exhausted = true;
    return MOVES[NORTH];
  }

  /** True where the move found a passage that has no bookmark. */
  private observeMove(heading: Heading, observation: MazeObservation, overruled: boolean): boolean {
    const { hypothesis } = this;
    const { wall, bookmark } = observation;
    const cell = hypothesis.map.neighbour(hypothesis.here, heading);
    const unknown = hypothesis.map.terrain[cell] === UNKNOWN;
    let evidence = 1;
    if (unknown) {
      const probe = overruled ? this.cost.kept.read(hypothesis, cell, heading) : this.cost.kept;
      evidence = this.model.update(probe.features, wall);
      this.bookmarkRule.noteProbe(wall, evidence, probe.chanceOfAlias);
      this.probes++;
      this.bumps = wall ? this.bumps + 1 : 0;
    }
    this.estimator.update(moveStep(heading, terrainOf(observation), 1 / evidence), this.odometry.wrap);
    if (!wall) this.facing = heading;
    return unknown && !wall && !bookmark;
  }

  private blend(remark?: Remark): void {
    const { belief } = this.model;
    const policy = blendPolicies(this.weights.policies, belief);
    this.cost.follow(policy);
    this.planner.forget();
    this.bookmarkRule.follow(policy);
    this.estimator.threshold = Math.exp(policy.wrapOdds);
    this.riskFactor = Math.exp(policy.riskByProbes * Math.log((1 + this.probes / TYPICAL_PROBES) / 2));
    this.riskByBump = Math.exp(policy.riskByBumps);
    this.nextBlend = Math.max(1, this.probes * BLEND_GROWTH);

    const kind = remark ? belief.findIndex((chance) => chance > BELIEF_TO_REMARK) : -1;
    if (kind < 0 || kind === this.kind) return;
    this.kind = kind;
    remark?.(`This looks like ${this.weights.descriptions[kind]}.`);
  }

  private followEstimator(remark?: Remark): void {
    const { estimator } = this;
    if (estimator.hypothesis === this.hypothesis) return;
    this.hypothesis = estimator.hypothesis;
    this.planner.route.length = 0;
    this.planner.forget();
    if (!remark) return;
    const repeats = describeWrap(this.hypothesis.wrap);
    const hedge = estimator.assuming ? "probably " : "";
    remark(repeats ? `The maze ${hedge}repeats ${repeats}.` : "The wrap is in doubt again.");
  }

  /** A wrong wrap can hide the rest of the maze, so an assumed one is dropped when it yields little, for good at none. */
  private plan(remark?: Remark): void {
    const { estimator, planner, bumps } = this;
    if (bumps > MOST_BUMPS && estimator.assuming && bumps > MOST_BUMPS + MOST_BUMPS_GROWTH * Math.sqrt(this.probes)) {
      this.bumps = 0;
      estimator.retract(RETRACTION_PENALTY);
      this.followEstimator(remark);
    }
    planner.plan(this.hypothesis, this.facing, this.riskFactor * (1 + this.riskByBump * this.bumps));
    if (planner.route.length > 0 || !estimator.assuming) return;
    estimator.retract(Number.POSITIVE_INFINITY);
    this.followEstimator(remark);
    this.plan(remark);
  }
}
