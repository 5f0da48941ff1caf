import { COL_STEP, type Heading, ROW_STEP } from "../../../../core/grid/grid.js";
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
  /** The heading that led to the passage that it is tried from, and the heading from there. */
  readonly facing: Heading;
  readonly heading: Heading;
}

/** Prices unknown places in steps, so that a better place can be weighed against a longer walk. */
export class Appraiser {
  tastes: Tastes;
  /** After `price`, the part of it that is due to the risk of finding nothing new. */
  risk = 0;

  constructor(
    private readonly model: WallModel,
    private readonly table: TasteTable,
  ) {
    this.tastes = blendTastes(table, model.belief);
  }

  /** Follows the model's belief in each style. */
  refresh(): void {
    this.tastes = blendTastes(this.table, this.model.belief);
  }

  /** Leaves out the risk. */
  price(draft: Draft, probe: Probe): number {
    const { tastes } = this;
    const { survey } = draft;
    const { place, heading } = probe;
    const fresh = draft.chanceFresh(place);
    const hope = Math.max(LEAST_HOPE, fresh * (1 - this.model.chanceOfWall(survey, place, probe.parity)));
    const unknown = ~(survey.wallsAround(place) | survey.passagesAround(place));
    const beside = count(unknown & BESIDE);
    const outerKnown = 1 - count(unknown & OUTER) / 8;
    const backed = unknown & bitAt(ROW_STEP[heading], COL_STEP[heading]) ? 0 : 1;

    const wariness = tastes.risk - tastes.riskInOpen * outerKnown + tastes.riskIfBacked * backed;
    this.risk = (1 / hope - 1) * Math.exp(wariness);
    return (
      (1 - hope) * (tastes.miss + tastes.missByBeside * beside) +
      tastes.stale * (1 - fresh) +
      tastes.unknownBeside * beside +
      tastes.unknownDiagonal * count(unknown & DIAGONAL) +
      this.priceOfCourse(draft, probe)
    );
  }

  /** The course shapes the ground covered, which decides how soon the wrap shows and how much is walked twice. */
  private priceOfCourse({ survey, wrap }: Draft, { place, heading, facing }: Probe): number {
    const { tastes } = this;
    const row = survey.row(place);
    const col = survey.col(place);
    const level = COL_STEP[heading] !== 0;
    const outward = level ? Math.sign(col) * COL_STEP[heading] : Math.sign(row) * ROW_STEP[heading];
    let price = (heading === facing ? tastes.straight : 0) + (level ? tastes.level : 0);
    if (level ? wrap.cols : wrap.rows) return wrap.rows && wrap.cols ? price : price + tastes.round;
    price += tastes.outward * outward;
    if (wrap.rows || wrap.cols) return price;
    if (ROW_STEP[heading] + COL_STEP[heading] > 0) price += tastes.readingOrder;
    if (survey.rows.get(row).passages === 0 || survey.cols.get(col).passages === 0) price += tastes.newLine;
    return heading === facing ? price + tastes.straightUnwrapped : price;
  }
}
