import type { Agent, Remark } from "../../../../core/contract/agent.js";
import { EAST, type Heading, NORTH } from "../../../../core/grid/grid.js";
import { type MazeAction, type MazeAgent, type MazeObservation, MOVES } from "../../maze.js";
import { UNKNOWN } from "../chart.js";
import { describeWrap } from "../wrap.js";
import { Appraiser } from "./appraiser.js";
import { Atlas } from "./atlas.js";
import { Bookmarker } from "./bookmarker.js";
import { parityAfter } from "./lattice.js";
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
  private readonly atlas = new Atlas();
  private readonly appraiser: Appraiser;
  private readonly planner: Planner;
  private readonly bookmarker = new Bookmarker();
  /** The draft that the route was planned on. */
  private draft = this.atlas.draft;
  /** The moves still to make, the next one last. */
  private route: Heading[] = [];
  /** The move just made, if the last action was one. */
  private moved: Heading | undefined;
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
    if (this.exhausted) return MOVES[NORTH];
    const found = this.moved !== undefined && this.observe(this.moved, observation);
    if (this.findings >= this.nextReview) this.review(remark);
    this.followAtlas(remark);
    if (found && this.bookmarker.decide(this.draft.wrap, this.appraiser.tastes)) {
      this.atlas.bookmark();
      this.moved = undefined;
      return "B";
    }

    if (this.route.length === 0) this.plan(remark);
    this.moved = this.route.pop();
    if (this.moved !== undefined) return MOVES[this.moved];
    remark?.("There is nowhere left to look.");
    this.exhausted = true;
    return MOVES[NORTH];
  }

  /** True where the move found a passage that has no bookmark. */
  private observe(heading: Heading, { wall, bookmark }: MazeObservation): boolean {
    const { atlas, draft } = this;
    const { survey } = draft;
    const place = survey.neighbour(draft.here, heading);
    const unknown = survey.terrain[place] === UNKNOWN;
    let expected = 1;
    if (unknown) {
      expected = this.model.learn(survey, place, parityAfter(atlas.parity, heading), wall);
      this.bookmarker.notice(wall, expected, draft.chanceFresh(place), this.appraiser.tastes);
      this.findings++;
      this.drought = wall ? this.drought + 1 : 0;
    }
    atlas.move(heading, wall, bookmark, expected);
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
    this.route = this.planner.plan(this.draft, atlas.parity, this.facing, caution);
    if (this.route.length > 0 || !atlas.guessing) return;
    atlas.doubt(Number.POSITIVE_INFINITY);
    this.followAtlas(remark);
    this.plan(remark);
  }
}

export const champion: MazeAgent = () => new Champion();
