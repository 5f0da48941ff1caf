import { type Cell, HEADING_NAMES, type Heading, NOWHERE } from "../../../core/grid/grid.js";
import { Random } from "../../../core/grid/random.js";
import { type DungeonAction, type DungeonBriefing, type DungeonObservation, MOVES, shot } from "../dungeon.js";
import { deliberate, reassess } from "./champion/deliberation.js";
import { Journal } from "./champion/journal.js";
import { Survey } from "./champion/survey.js";

export interface Hint {
  readonly action: DungeonAction;
  /** The chance, from 0 to 1, that the action is fatal. */
  readonly risk: number;
}

/** A way out of the ground that the player can safely walk. */
interface Door {
  readonly post: Cell;
  readonly heading: Heading;
}

/** What to do where no safe walk is left: go to a door, and there shoot or step. */
interface Decision extends Door {
  readonly shoots: boolean;
  /** The chance that the step is fatal, or would be without the shot. Absent where it was not worked out. */
  readonly danger?: number;
}

/** With this many arrows, one can be spared for any doorway without thought. */
const PLENTY = 12;
/** Another district is weighed only while less than this share of the budget is spent. */
const EFFORT_FOR_DISTRICTS = 0.5;

/** Follows a game, whoever plays it, and says what the champion would do next. */
export class Adviser {
  private readonly journal: Journal;
  private itemsHere = false;
  /** The moves of the walk under way, the last first. */
  private route: Heading[] = [];
  private decision: Decision | undefined;

  constructor(
    briefing: DungeonBriefing,
    private readonly seed: number,
  ) {
    this.journal = new Journal(briefing);
  }

  /** Call it with the opening observation alone, and then with each action and what followed it. */
  observe(observation: DungeonObservation, action?: DungeonAction): void {
    const { journal, route } = this;
    const { revision } = journal;
    journal.record(observation, action);
    this.itemsHere = observation.arrows + observation.diamonds > 0;
    if (journal.revision !== revision) this.decision = undefined;
    if (journal.revision === revision && action === MOVES[route[route.length - 1]]) route.pop();
    else route.length = 0;
  }

  /** Gives the same answer until the next `observe`. */
  hint(): Hint {
    if (this.itemsHere) return { action: "p", risk: 0 };
    const { chart, errands, isOpen, placesVisited } = this.journal;
    if (placesVisited === chart.grid.size) return { action: "q", risk: 0 };
    if (this.route.length === 0 && !this.decision && errands.size > 0) {
      this.route = chart.routeTo((place) => errands.has(place), isOpen);
    }
    if (this.route.length === 0) {
      this.decision ??= this.decide();
      const { post, heading, shoots, danger = 0 } = this.decision;
      if (post === chart.here)
        return shoots ? { action: shot(heading, 1), risk: 0 } : { action: MOVES[heading], risk: danger };
      this.route = chart.routeTo((place) => place === post, isOpen);
    }
    return { action: MOVES[this.route[this.route.length - 1]], risk: 0 };
  }

  /** Why the last hint was given, if it was a shot or a step that the smell did not prove safe. */
  reason(): string | undefined {
    const { decision, journal } = this;
    if (this.itemsHere || decision?.post !== journal.chart.here) return undefined;
    if (decision.danger === undefined) return "No step is proved safe, and there are arrows to spare.";
    const step = `A step ${HEADING_NAMES[decision.heading]} has a ${Math.round(100 * decision.danger)}% chance of death`;
    if (decision.shoots) return `${step}, so an arrow goes first.`;
    return journal.quiver > 0 ? `${step}, which is not worth an arrow.` : `${step}, and no arrow is left.`;
  }

  private decide(): Decision {
    const { journal } = this;
    const { chart, isOpen } = journal;
    const nearest = this.nearestDoor(() => true) as Door;
    if (journal.quiver >= PLENTY) return { ...nearest, shoots: true };
    const rng = Random.from(this.seed, `${journal.revision}`);
    const surveys = [new Survey(journal, isOpen(chart.here) ? nearest.post : chart.here)];
    let best = { survey: surveys[0], ...deliberate(surveys[0], rng) };
    let { effort } = best;
    // A large dungeon may have a better door in another district.
    while (!best.shoots && best.danger > 0 && isOpen(chart.here) && effort < EFFORT_FOR_DISTRICTS) {
      const farther = this.nearestDoor((doorway) => surveys.every(({ grid }) => grid.cellOf(doorway) === NOWHERE));
      if (!farther) break;
      const survey = new Survey(journal, farther.post);
      surveys.push(survey);
      const verdict = deliberate(survey, rng);
      effort += verdict.effort;
      if (verdict.prospect > best.prospect) best = { survey, ...verdict };
    }
    const { survey, door, shoots } = best;
    const danger = shoots || best.prospect === 1 ? best.danger : reassess(survey, door, rng);
    return { post: survey.grid.places[door >> 2], heading: door & 3, shoots, danger };
  }

  private nearestDoor(wanted: (doorway: Cell) => boolean): Door | undefined {
    const { chart, isOpen } = this.journal;
    const [heading, ...approach] = chart.routeTo((place) => !isOpen(place) && wanted(place), isOpen);
    if (heading === undefined) return undefined;
    return { post: approach.reduceRight((place, move) => chart.grid.neighbour(place, move), chart.here), heading };
  }
}
