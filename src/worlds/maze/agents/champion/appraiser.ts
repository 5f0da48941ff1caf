import { COL_STEP, type Heading, ROW_STEP } from "../../../../core/grid.js";
import type { Place } from "../chart.js";
import type { Draft } from "./draft.js";
import type { Parity } from "./lattice.js";
import { blendTastes, type Tastes, type TasteTable } from "./tastes.js";
import type { WallModel } from "./wall-model.js";
import { BESIDE, bitAt, count, DIAGONAL, OUTER } from "./window.js";

/** However hopeless a place looks, it is only put off. */
const LEAST_HOPE = 0.001;

/** A way to try an unknown place. */
export interface Probe {
  readonly place: Place;
  readonly parity: Parity;
  /** The passage that it is tried from, the heading that led there, and the heading from there. */
  readonly from: Place;
  readonly facing: Heading;
  readonly heading: Heading;
}

/** Prices unknown places in steps, so that a better place can be weighed against a longer walk. */
export class Appraiser {
  tastes: Tastes;
  /** After `price`, the part of it that is due to the risk of finding nothing new. */
  risk = 0;
  /** How large the maze has proved to be, on a log scale. The larger, the more is worth leaving for later. */
  private scale = 0;

  constructor(
    private readonly model: WallModel,
    private readonly table: TasteTable,
  ) {
    this.tastes = blendTastes(table, model.belief);
  }

  /** Follows the model's belief in each style, and the size of the maze. */
  refresh(findings: number): void {
    this.scale = Math.log1p(findings / 200);
    this.tastes = blendTastes(this.table, this.model.belief);
  }

  /** Leaves out the risk. */
  price(draft: Draft, probe: Probe): number {
    const { tastes } = this;
    const { survey, rowOdds, colOdds } = draft;
    const { place, from, heading } = probe;
    const row = survey.row(place);
    const col = survey.col(place);
    const fresh = draft.chanceFresh(place);
    const hope = Math.max(LEAST_HOPE, fresh * (1 - this.model.chanceOfWall(survey, place, probe.parity)));
    const walls = survey.wallsAround(place);
    const unknown = ~(walls | survey.passagesAround(place));
    const beside = count(unknown & BESIDE);
    const outer = count(unknown & OUTER) / 8;
    const leftBehind = count(~(survey.wallsAround(from) | survey.passagesAround(from)) & BESIDE);

    const backed = unknown & bitAt(ROW_STEP[heading], COL_STEP[heading]) ? 0 : 1;
    const wariness = tastes.risk + tastes.riskInOpen * (outer - 1) + tastes.riskIfBacked * backed;
    this.risk = (1 / hope - 1) * Math.exp(wariness + tastes.riskGrowth * this.scale);
    const miss = tastes.miss + tastes.missGrowth * this.scale + tastes.missIfBacked * backed;
    return (
      (1 - hope) * (miss + tastes.missByBeside * beside + tastes.missByOuter * outer) +
      tastes.backed * backed +
      tastes.stale * (1 - fresh) +
      tastes.bookmarkAhead * (rowOdds.chanceBookmarked + colOdds.chanceBookmarked) +
      tastes.unknownBeside * beside +
      tastes.unknownDiagonal * count(unknown & DIAGONAL) +
      tastes.unknownOuter * outer +
      tastes.wallsBeside * count(walls & BESIDE) +
      tastes.wallsDiagonal * count(walls & DIAGONAL) +
      tastes.leftBehind * leftBehind +
      (beside === 0 ? tastes.deadEnd : 0) +
      (from === draft.here ? tastes.atHand : 0) +
      this.priceOfCourse(draft, row, col, probe)
    );
  }

  /** The course shapes the ground covered, which decides how soon the wrap shows and how much is walked twice. */
  private priceOfCourse({ survey, wrap }: Draft, row: number, col: number, { heading, facing }: Probe): number {
    const { tastes } = this;
    const level = COL_STEP[heading] !== 0;
    const outward = level ? Math.sign(col) * COL_STEP[heading] : Math.sign(row) * ROW_STEP[heading];
    let price = (heading === facing ? tastes.straight : 0) + (level ? tastes.level : 0);
    if (level ? wrap.cols : wrap.rows) return wrap.rows && wrap.cols ? price : price + tastes.round;
    price += tastes.outward * outward;
    if (wrap.rows || wrap.cols) return price;
    const inRow = survey.rows.get(row);
    const inCol = survey.cols.get(col);
    if (ROW_STEP[heading] + COL_STEP[heading] > 0) price += tastes.readingOrder;
    if (inRow.passages === 0 || inCol.passages === 0) price += tastes.newLine;
    if (inRow.bookmarks + inCol.bookmarks > 0) price += tastes.bookmarkLine;
    return heading === facing ? price + tastes.straightUnwrapped : price;
  }
}
