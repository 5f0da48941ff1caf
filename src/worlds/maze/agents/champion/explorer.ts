import type { Remark, Strategy } from "../../../../core/contract/agent.js";
import { EAST, type Heading, NORTH } from "../../../../core/grid/grid.js";
import { type MazeAction, type MazeObservation, MOVES } from "../../maze.js";
import { terrainOf, UNKNOWN, WALL } from "../occupancy-grid.js";
import { contradiction, Odometry } from "../odometry.js";
import { describeWrap } from "../wrap.js";
import { Planner } from "./planner.js";
import { type Kind, WallModel } from "./wall-model.js";
import { BOOKMARK_ENTRY, moveEntry, WrapEstimator } from "./wrap-estimator.js";

/** The bumps in a row after which an assumed wrap is dropped. They grow with the square root of the known cells. */
const MOST_BUMPS = 20;
const MOST_BUMPS_GROWTH = 3;
/** How much better the odds on a wrap must be, each time that an assumed one has led nowhere. */
const RETRACTION_PENALTY = 100;
/** It guards against mazes too rare for training to weigh, so it is not trained. */
const PASSAGES_PER_BOOKMARK = 100;
const BELIEF_TO_REMARK = 0.95;

/** Frontier-based exploration that learns the maze's walls and its wrap as it goes. */
export class Explorer implements Strategy<MazeObservation, MazeAction> {
  private readonly odometry = new Odometry();
  private readonly estimator = new WrapEstimator();
  /** The hypothesis that the route was planned on. */
  hypothesis = this.estimator.hypothesis;
  private readonly walls: WallModel;
  private readonly planner: Planner;
  private chosen: MazeAction | undefined = undefined;
  private facing = EAST;
  /** The bumps since a passage was last found. */
  private bumps = 0;
  /** Since the last bookmark: the passages found, and how many probes are expected to have met aliases. */
  private passages = 0;
  private aliases = 0;
  private bookmarkDue = false;
  private remarkedKind: Kind | undefined = undefined;
  private exhausted = false;

  constructor(kinds: readonly Kind[]) {
    this.walls = new WallModel(kinds);
    this.planner = new Planner(this.walls);
  }

  observe(observation: MazeObservation, action?: MazeAction): void {
    const heading = this.odometry.update(observation, action);
    const overruled = action !== this.chosen;
    if (overruled) this.planner.route.length = 0;
    this.bookmarkDue = false;
    if (this.exhausted) {
      if (heading !== undefined) this.wander(heading, observation.wall);
    } else if (heading !== undefined) this.move(heading, observation, overruled);
    else if (action === "B") {
      this.estimator.update(BOOKMARK_ENTRY, this.odometry.wrap);
      this.passages = this.aliases = 0;
    }
  }

  choose(remark?: Remark): MazeAction {
    this.chosen = this.exhausted ? MOVES[NORTH] : this.explore(remark);
    return this.chosen;
  }

  /** With nothing left to find, no step is kept, so that memory does not grow with the length of the game. */
  private wander(heading: Heading, wall: boolean): void {
    const { hypothesis } = this;
    const cell = hypothesis.map.neighbour(hypothesis.here, heading);
    if ((hypothesis.map.terrain[cell] === WALL) !== Boolean(wall)) throw contradiction();
    if (!wall) hypothesis.here = cell;
  }

  private move(heading: Heading, observation: MazeObservation, overruled: boolean): void {
    const { hypothesis } = this;
    const { wall, bookmark } = observation;
    const cell = hypothesis.map.neighbour(hypothesis.here, heading);
    let evidence = 1;
    if (hypothesis.map.terrain[cell] === UNKNOWN) {
      const probe = this.planner.target;
      if (overruled) probe.read(hypothesis, hypothesis.here, heading);
      evidence = this.walls.update(probe.features, wall);
      this.estimator.threshold = this.walls.likeliest.policy.wrapOdds;
      this.aliases += probe.chanceOfAlias;
      this.bumps = wall ? this.bumps + 1 : 0;
      if (!wall) this.passages++;
      this.bookmarkDue = !wall && !bookmark && this.needsBookmark();
    }
    this.estimator.update(moveEntry(heading, terrainOf(observation), 1 / evidence), this.odometry.wrap);
    if (!wall) this.facing = heading;
  }

  /** A bookmark costs a step, so the gaps between them grow. But they never stop, so no wrap can stay hidden. */
  private needsBookmark(): boolean {
    const { aliasesPerBookmark } = this.walls.likeliest.policy;
    const number = this.odometry.bookmarks.length + 1;
    return this.aliases > number * aliasesPerBookmark || this.passages > number * PASSAGES_PER_BOOKMARK;
  }

  private explore(remark?: Remark): MazeAction {
    if (remark) this.remarkOnKind(remark);
    this.followEstimator(remark);
    if (this.bookmarkDue) return "B";

    if (this.planner.route.length === 0) this.plan(remark);
    const heading = this.planner.route.pop();
    if (heading !== undefined) return MOVES[heading];
    remark?.("There is nowhere left to look.");
    this.exhausted = true;
    return MOVES[NORTH];
  }

  /** A wrong wrap can hide the rest of the maze, so an assumed one is dropped when it yields little, for good at none. */
  private plan(remark?: Remark): void {
    const { estimator, planner } = this;
    if (this.bumps > MOST_BUMPS + MOST_BUMPS_GROWTH * Math.sqrt(this.hypothesis.known) && estimator.assuming) {
      this.retract(RETRACTION_PENALTY, remark);
    }
    planner.plan(this.hypothesis, this.facing);
    if (planner.route.length > 0 || !estimator.assuming) return;
    this.retract(Number.POSITIVE_INFINITY, remark);
    planner.plan(this.hypothesis, this.facing);
  }

  private retract(penalty: number, remark?: Remark): void {
    this.bumps = 0;
    this.estimator.retract(penalty);
    this.followEstimator(remark);
  }

  private followEstimator(remark?: Remark): void {
    const { estimator } = this;
    if (estimator.hypothesis === this.hypothesis) return;
    this.hypothesis = estimator.hypothesis;
    this.planner.route.length = 0;
    if (!remark) return;
    const repeats = describeWrap(this.hypothesis.wrap);
    const hedge = estimator.assuming ? "probably " : "";
    remark(repeats ? `The maze ${hedge}repeats ${repeats}.` : "The wrap is in doubt again.");
  }

  private remarkOnKind(remark: Remark): void {
    const { likeliest, confidence } = this.walls;
    if (confidence < BELIEF_TO_REMARK || likeliest === this.remarkedKind) return;
    this.remarkedKind = likeliest;
    remark(`This looks like ${likeliest.description}.`);
  }
}
