import type { Agent, Remark } from "../../../../core/contract/agent.js";
import { EAST, type Heading, NORTH } from "../../../../core/grid/grid.js";
import { type MazeAction, type MazeAgent, type MazeObservation, MOVES } from "../../maze.js";
import { terrainOf, UNKNOWN, WALL } from "../chart.js";
import { contradiction, Odometry } from "../odometry.js";
import { describeWrap } from "../wrap.js";
import { Appraiser } from "./appraiser.js";
import { Atlas } from "./atlas.js";
import { Bookmarker } from "./bookmarker.js";
import { type Parity, parityAfter, parityOf } from "./lattice.js";
import { Planner } from "./planner.js";
import { STYLES } from "./styles.js";
import { TASTES_BY_STYLE, type TasteTable } from "./tastes.js";
import { WallModel } from "./wall-model.js";

/** The bumps in a row that put a guess in doubt. They grow with the square root of the findings. */
const PATIENCE = 20;
const PATIENCE_GROWTH = 3;
/** How much better the odds must be, each time that a guess has led nowhere. */
const DOUBT = 100;

/** Learns the maze's walls and its wrap as it goes, and tries first the places that promise new cells soonest. */
export class Champion implements Agent<MazeObservation, MazeAction> {
  private readonly odometry = new Odometry();
  private readonly atlas = new Atlas();
  private readonly appraiser: Appraiser;
  private readonly planner: Planner;
  private readonly bookmarker = new Bookmarker();
  /** The draft that the route was planned on. */
  private draft = this.atlas.draft;
  /** The moves still to make, the next one last. */
  private route: Heading[] = [];
  private facing = EAST;
  private findings = 0;
  /** The bumps since a passage was last found. */
  private drought = 0;
  private nextReview = 1;
  private style = -1;
  private exhausted = false;

  constructor(
    private readonly model: WallModel = new WallModel(),
    tastes: TasteTable = TASTES_BY_STYLE,
  ) {
    this.appraiser = new Appraiser(model, tastes);
    this.planner = new Planner(this.appraiser);
  }

  act(observation: MazeObservation, remark?: Remark): MazeAction {
    this.odometry.action = this.exhausted ? this.idle(observation) : this.explore(observation, remark);
    return this.odometry.action;
  }

  overrule(action: MazeAction): void {
    if (this.odometry.overrule(action)) this.route = [];
  }

  /** With nothing left to find, no step is kept, so that memory does not grow with the length of the game. */
  private idle(observation: MazeObservation): MazeAction {
    const { draft } = this;
    const heading = this.odometry.update(observation);
    if (heading === undefined) return MOVES[NORTH];
    const place = draft.survey.neighbour(draft.here, heading);
    if ((draft.survey.terrain[place] === WALL) !== Boolean(observation.wall)) throw contradiction();
    if (!observation.wall) draft.here = place;
    return MOVES[NORTH];
  }

  private explore(observation: MazeObservation, remark?: Remark): MazeAction {
    const { odometry } = this;
    const parity = parityOf(odometry.row, odometry.col);
    const moved = odometry.update(observation);
    if (odometry.action === "B") {
      this.atlas.bookmark();
      this.bookmarker.noticeBookmark();
    }
    const found = moved !== undefined && this.observe(moved, parity, observation);
    if (this.findings >= this.nextReview) this.review(remark);
    this.followAtlas(remark);
    if (found && this.bookmarker.decide(this.draft.wrap, this.appraiser.tastes)) return "B";

    if (this.route.length === 0) this.plan(remark);
    const heading = this.route.pop();
    if (heading !== undefined) return MOVES[heading];
    remark?.("There is nowhere left to look.");
    this.exhausted = true;
    return MOVES[NORTH];
  }

  /** True where the move found a passage that has no bookmark. */
  private observe(heading: Heading, parity: Parity, observation: MazeObservation): boolean {
    const { wall, bookmark } = observation;
    const { atlas, draft } = this;
    const { survey } = draft;
    const place = survey.neighbour(draft.here, heading);
    const unknown = survey.terrain[place] === UNKNOWN;
    let expected = 1;
    if (unknown) {
      expected = this.model.learn(survey, place, parityAfter(parity, heading), wall);
      this.bookmarker.notice(wall, expected, draft.chanceFresh(place), this.appraiser.tastes);
      this.findings++;
      this.drought = wall ? this.drought + 1 : 0;
    }
    atlas.move(heading, terrainOf(observation), expected, this.odometry.wrap);
    if (!wall) this.facing = heading;
    return unknown && !wall && !bookmark;
  }

  /** Takes up what the model has come to believe: after every finding at first, and ever more seldom. */
  private review(remark?: Remark): void {
    this.nextReview = this.findings * 1.2;
    this.appraiser.refresh();
    this.planner.forget();
    const style = this.model.belief.findIndex((belief) => belief > 0.95);
    if (style < 0 || style === this.style) return;
    this.style = style;
    remark?.(`This looks like ${STYLES[style]}.`);
  }

  private followAtlas(remark?: Remark): void {
    const { draft, guessing } = this.atlas;
    if (draft === this.draft) return;
    this.draft = draft;
    this.route = [];
    this.planner.forget();
    const repeats = describeWrap(draft.wrap);
    remark?.(repeats ? `The maze ${guessing ? "probably " : ""}repeats ${repeats}.` : "The wrap is in doubt again.");
  }

  /** A wrong guess can hide the rest of the maze, so a guess is doubted when it yields little, and dropped at none. */
  private plan(remark?: Remark): void {
    const { atlas, appraiser } = this;
    if (atlas.guessing && this.drought > PATIENCE + PATIENCE_GROWTH * Math.sqrt(this.findings)) {
      this.drought = 0;
      atlas.doubt(DOUBT);
      this.followAtlas(remark);
    }
    const caution = 1 + Math.exp(appraiser.tastes.drought) * this.drought;
    this.route = this.planner.plan(this.draft, parityOf(this.odometry.row, this.odometry.col), this.facing, caution);
    if (this.route.length > 0 || !atlas.guessing) return;
    atlas.doubt(Number.POSITIVE_INFINITY);
    this.followAtlas(remark);
    this.plan(remark);
  }
}

export const champion: MazeAgent = () => new Champion();
