import { type Cell, NOWHERE } from "../../../../core/grid/grid.js";
import type { FloorPlan } from "../floor-plan.js";
import type { DirtForecast } from "./dirt-forecast.js";
import type { Prospects } from "./prospects.js";
import { type Errand, Scout } from "./scout.js";
import { MOVES_PER_CHORE } from "./workload.js";

/** A chore is poor where it promises less than this share of the mean dirt. */
const POOR = 0.7;
/** How many cells a chore's patch is taken to hold. */
const PATCH_CELLS = 10;
const MOST_SEARCHED = 400;
/** Even a clean-looking patch may lead to a dirty one. */
const LEAST_DIRT = 0.02;

/** Where dirt lies in patches and steps are short, a walk back to a rich patch beats working on in a poor one. */
export class PatchFinder {
  private readonly scout: Scout;

  constructor(
    private readonly plan: FloorPlan,
    private readonly prospects: Prospects,
    private readonly forecast: DirtForecast,
  ) {
    this.scout = new Scout(plan);
  }

  /** The errand that promises the most dirt a step, if that is not the given one. */
  richerThan(near: Errand, range: number): Errand | undefined {
    const { forecast } = this;
    if (!forecast.patchy || forecast.at(near.cell) > POOR * forecast.mean) return undefined;
    let best = NOWHERE;
    let most = this.dirtAStep(near.cell, near.route.length, range);
    let searched = 0;
    this.scout.search(range, (cell, moves) => {
      const rate = this.prospects.isChore(cell) ? this.dirtAStep(cell, moves, range) : 0;
      if (rate > most) [best, most] = [cell, rate];
      return ++searched < MOST_SEARCHED ? "through" : "stop";
    });
    return best === NOWHERE ? undefined : this.scout.errandTo(best);
  }

  /** Over the walk to a chore, and as much of its patch as the range allows. */
  private dirtAStep(cell: Cell, moves: number, range: number): number {
    const dirt = Math.max(LEAST_DIRT, this.forecast.at(cell));
    const stepsACell = MOVES_PER_CHORE + dirt;
    const work = Math.min(PATCH_CELLS * stepsACell, range - moves - this.plan.home[cell]);
    return work > 0 ? (work * dirt) / stepsACell / (moves - 1 + work) : 0;
  }
}
