import type { Remark } from "../../../core/contract/agent.js";
import { type Cell, cellOfEdge, HEADING_NAMES, type Heading, headingOfEdge, NOWHERE } from "../../../core/grid/grid.js";
import { Random } from "../../../core/grid/random.js";
import { type DungeonAction, type DungeonBriefing, type DungeonObservation, MOVES, shot } from "../dungeon.js";
import { Evidence } from "./champion/evidence.js";
import { Knowledge } from "./champion/knowledge.js";
import { estimateRisk, search } from "./champion/search.js";
import type { Strategy } from "./overrulable.js";

export interface Hint {
  readonly action: DungeonAction;
  /** The chance, from 0 to 1, that the action is fatal. */
  readonly risk: number;
}

/** A way out of the ground that the player can safely walk. */
interface Door {
  readonly from: Cell;
  readonly heading: Heading;
}

/** What to do where no safe walk is left: go to a door, and there shoot or step. */
interface Decision extends Door {
  readonly shoots: boolean;
  /** The chance that the step is fatal, or would be without the shot. Absent where it was not worked out. */
  readonly risk?: number;
}

/** With this many arrows, one can be spared for any doorway without thought. */
const PLENTY = 12;
/** Another subgrid is weighed only while less than this share of the budget is spent. */
const EFFORT_FOR_SUBGRIDS = 0.5;

/** Follows a game, whoever plays it, and says what the champion would do next. */
export class Adviser implements Strategy {
  private readonly knowledge: Knowledge;
  /** The moves of the walk under way, the last first. */
  private route: Heading[] = [];
  private decision: Decision | undefined;

  constructor(
    briefing: DungeonBriefing,
    private readonly seed: number,
  ) {
    this.knowledge = new Knowledge(briefing);
  }

  observe(observation: DungeonObservation, action?: DungeonAction): void {
    const { knowledge, route } = this;
    const { revision } = knowledge;
    knowledge.record(observation, action);
    if (knowledge.revision !== revision) this.decision = undefined;
    if (knowledge.revision === revision && action === MOVES[route[route.length - 1]]) route.pop();
    else route.length = 0;
  }

  /** Gives the same answer until the next `observe`. */
  hint(): Hint {
    if (this.knowledge.chart.itemsHere) return { action: "p", risk: 0 };
    const { chart, goals, isOpen, placesVisited } = this.knowledge;
    if (placesVisited === chart.grid.size) return { action: "q", risk: 0 };
    if (this.route.length === 0 && !this.decision && goals.size > 0) {
      this.route = chart.routeTo((place) => goals.has(place), isOpen);
    }
    if (this.route.length === 0) {
      this.decision ??= this.decide();
      const { from, heading, shoots, risk = 0 } = this.decision;
      if (from === chart.here)
        return shoots ? { action: shot(heading, 1), risk: 0 } : { action: MOVES[heading], risk: risk };
      this.route = chart.routeTo((place) => place === from, isOpen);
    }
    return { action: MOVES[this.route[this.route.length - 1]], risk: 0 };
  }

  choose(remark?: Remark): DungeonAction {
    const { action } = this.hint();
    const reason = remark && this.reason();
    if (reason) remark(reason);
    return action;
  }

  /** Why the last hint was given, if it was a shot or a step that the smell did not prove safe. */
  private reason(): string | undefined {
    const { decision, knowledge } = this;
    if (this.knowledge.chart.itemsHere || decision?.from !== knowledge.chart.here) return undefined;
    if (decision.risk === undefined) return "No step is proved safe, and there are arrows to spare.";
    const step = `A step ${HEADING_NAMES[decision.heading]} has a ${Math.round(100 * decision.risk)}% chance of death`;
    if (decision.shoots) return `${step}, so an arrow goes first.`;
    return knowledge.chart.quiver > 0 ? `${step}, which is not worth an arrow.` : `${step}, and no arrow is left.`;
  }

  private decide(): Decision {
    const { knowledge } = this;
    const { chart, isOpen } = knowledge;
    const nearest = this.nearestDoor(() => true) as Door;
    if (knowledge.chart.quiver >= PLENTY) return { ...nearest, shoots: true };
    const rng = Random.from(this.seed, `${knowledge.revision}`);
    const subgrids = [new Evidence(knowledge, isOpen(chart.here) ? nearest.from : chart.here)];
    let best = { evidence: subgrids[0], ...search(subgrids[0], rng) };
    let { effort } = best;
    // A large dungeon may have a better door in another subgrid.
    while (!best.shoots && best.risk > 0 && isOpen(chart.here) && effort < EFFORT_FOR_SUBGRIDS) {
      const farther = this.nearestDoor((doorway) => subgrids.every(({ grid }) => grid.cellOf(doorway) === NOWHERE));
      if (!farther) break;
      const evidence = new Evidence(knowledge, farther.from);
      subgrids.push(evidence);
      const result = search(evidence, rng);
      effort += result.effort;
      if (result.value > best.value) best = { evidence, ...result };
    }
    const { evidence, door, shoots } = best;
    const risk = shoots || best.value === 1 ? best.risk : estimateRisk(evidence, door, rng);
    return { from: evidence.grid.places[cellOfEdge(door)], heading: headingOfEdge(door), shoots, risk };
  }

  private nearestDoor(wanted: (doorway: Cell) => boolean): Door | undefined {
    const { chart, isOpen } = this.knowledge;
    const [heading, ...approach] = chart.routeTo((place) => !isOpen(place) && wanted(place), isOpen);
    if (heading === undefined) return undefined;
    return { from: approach.reduceRight((place, move) => chart.grid.neighbour(place, move), chart.here), heading };
  }
}
