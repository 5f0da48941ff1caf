import type { Heading } from "../../../../core/grid/grid.js";
import { BOOKMARKED, PASSAGE, type Place, UNKNOWN, WALL } from "../chart.js";
import type { Wrap } from "../wrap.js";
import { SideOdds } from "./side-odds.js";
import { Survey } from "./survey.js";

/** A step in 16 bits: two for the terrain met, two for the heading, and the rest for its support, in sixteenths. */
export type Step = number;

export const BOOKMARKING: Step = 0;
const MOST_SUPPORT = 100;

/** @param support How much it counts for a wrap, to have foretold what this move met. */
export const moveStep = (heading: Heading, met: number, support: number): Step =>
  met | (heading << 2) | (Math.round(Math.min(support, MOST_SUPPORT) * 16) << 4);

/** The journey so far, drawn as if the maze had a certain wrap. */
export class Draft {
  readonly survey: Survey;
  /** The odds on the number of rows, and on the number of columns. */
  readonly rowOdds: SideOdds;
  readonly colOdds: SideOdds;
  here: Place;

  constructor(readonly wrap: Wrap) {
    this.survey = new Survey(wrap);
    this.here = this.survey.at(0, 0);
    this.survey.mark(this.here, PASSAGE);
    this.rowOdds = new SideOdds(this.survey, false);
    this.colOdds = new SideOdds(this.survey, true);
  }

  /** The chance that an unknown place is not a cell that the draft already has somewhere else. */
  chanceFresh(place: Place): number {
    const row = this.survey.row(place);
    const col = this.survey.col(place);
    return (1 - this.rowOdds.chanceCharted(col, row)) * (1 - this.colOdds.chanceCharted(row, col));
  }

  /** False where the step cannot have happened with this wrap. */
  follow(step: Step): boolean {
    const { survey } = this;
    if (step === BOOKMARKING) {
      survey.mark(this.here, BOOKMARKED);
      return true;
    }
    const met = step & 3;
    const place = survey.neighbour(this.here, (step >> 2) & 3);
    if (met !== WALL) this.here = place;
    if (survey.terrain[place] !== UNKNOWN) return survey.terrain[place] === met;

    const row = survey.row(place);
    const col = survey.col(place);
    const support = (step >> 4) / 16;
    this.rowOdds.weigh(col, row, met, support);
    this.colOdds.weigh(row, col, met, support);
    survey.mark(place, met);
    return true;
  }
}
