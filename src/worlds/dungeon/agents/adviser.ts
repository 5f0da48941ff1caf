import type { Remark, Strategy } from "../../../core/contract/agent.js";
import { type Cell, cellOfEdge, HEADING_NAMES, type Heading, headingOfEdge, NOWHERE } from "../../../core/grid/grid.js";
import { Random } from "../../../core/grid/random.js";
import { type DungeonAction, type DungeonBriefing, type DungeonObservation, MOVES, shot } from "../dungeon.js";
import { describeRisk } from "../risk.js";
import { Evidence } from "./champion/evidence.js";
import { Knowledge } from "./champion/knowledge.js";
import { parametersOf } from "./champion/network.js";
import { Rollouts } from "./champion/rollout.js";
import { estimateRisk, search } from "./champion/search.js";
import WEIGHTS from "./champion/weights.json" with { type: "json" };

export interface Hint {
  readonly action: DungeonAction;
  /** The chance, from 0 to 1, that the action is fatal. It is 0 only where that is proved, and never 1. */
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
  /** The chance that the step is fatal, or would be without the shot. A shot made without a race has none. */
  readonly risk?: () => number;
}

const PARAMETERS = parametersOf(WEIGHTS);
/** With this many arrows, one can be spared for any doorway without thought. */
const PLENTY = 12;
/** Another subgrid is weighed only while less than this share of the budget is spent. */
const EFFORT_FOR_SUBGRIDS = 0.5;

/** Follows a game, whoever plays it, and says what the champion would do next. */
export class Adviser implements Strategy<DungeonObservation, DungeonAction> {
  private readonly knowledge: Knowledge;
  /** The moves of the walk under way, the last first. */
  private route: Heading[] = [];
  private decision: Decision | undefined;
  private rollouts: Rollouts | undefined;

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
    const action = this.choose();
    const { decision } = this;
    const { here } = this.knowledge.chart;
    const isChosenStep = decision?.from === here && action === MOVES[decision.heading];
    return { action, risk: isChosenStep ? (decision.risk?.() ?? 0) : 0 };
  }

  choose(remark?: Remark): DungeonAction {
    const { chart, goals, isOpen, placesVisited } = this.knowledge;
    if (chart.itemsHere) return "p";
    if (placesVisited === chart.grid.size) return "q";
    if (this.route.length === 0 && !this.decision && goals.size > 0) {
      this.route = chart.routeTo((place) => goals.has(place), isOpen);
    }
    if (this.route.length === 0) {
      this.decision ??= this.decide();
      const { from, heading, shoots } = this.decision;
      if (from === chart.here) {
        remark?.(this.reasonFor(this.decision));
        return shoots ? shot(heading, 1) : MOVES[heading];
      }
      this.route = chart.routeTo((place) => place === from, isOpen);
    }
    return MOVES[this.route[this.route.length - 1]];
  }

  private reasonFor(decision: Decision): string {
    if (!decision.risk) return "No step is proved safe, and this door is plainly worth an arrow.";
    const risk = describeRisk(decision.risk());
    const step = `A step ${HEADING_NAMES[decision.heading]} has ${/^\d/.test(risk) ? "a" : "an"} ${risk} chance of death`;
    if (decision.shoots) return `${step}, so an arrow goes first.`;
    return this.knowledge.chart.quiver > 0 ? `${step}, which is not worth an arrow.` : `${step}, and no arrow is left.`;
  }

  private decide(): Decision {
    const { knowledge } = this;
    const { chart, isOpen } = knowledge;
    const nearest = this.nearestDoor(() => true) as Door;
    if (chart.quiver >= PLENTY) return { ...nearest, shoots: true };
    const rng = Random.from(this.seed, `${knowledge.revision}`);
    this.rollouts ??= new Rollouts(PARAMETERS);
    const searched = [new Evidence(knowledge, isOpen(chart.here) ? nearest.from : chart.here)];
    let best = { evidence: searched[0], ...search(searched[0], this.rollouts, rng) };
    let { effort } = best;
    // A large dungeon may have a better door in another subgrid.
    while (best.risky && isOpen(chart.here) && effort < EFFORT_FOR_SUBGRIDS) {
      const farther = this.nearestDoor((doorway) => searched.every(({ grid }) => grid.cellOf(doorway) === NOWHERE));
      if (!farther) break;
      const evidence = new Evidence(knowledge, farther.from);
      searched.push(evidence);
      const result = search(evidence, this.rollouts, rng);
      effort += result.effort;
      if (result.value > best.value) best = { evidence, ...result };
    }
    const { evidence, door, shoots, sampledRisk } = best;
    const [from, heading] = [evidence.grid.places[cellOfEdge(door)], headingOfEdge(door)];
    if (shoots) return { from, heading, shoots, risk: sampledRisk === undefined ? undefined : () => sampledRisk };
    // Play does not need a step's risk, so it is worked out only when it is to be shown.
    let known = isOpen(chart.grid.neighbour(from, heading)) ? 0 : undefined;
    const risk = (): number => {
      known ??= estimateRisk(evidence, door, rng);
      return known;
    };
    return { from, heading, shoots, risk };
  }

  private nearestDoor(wanted: (doorway: Cell) => boolean): Door | undefined {
    const { chart, isOpen } = this.knowledge;
    const [heading, ...approach] = chart.routeTo((place) => !isOpen(place) && wanted(place), isOpen);
    if (heading === undefined) return undefined;
    return { from: approach.reduceRight((place, move) => chart.grid.neighbour(place, move), chart.here), heading };
  }
}
