import type { Remark, Strategy } from "../../../core/contract/agent.js";
import { HEADING_NAMES, type Heading } from "../../../core/grid/grid.js";
import { type DungeonAction, type DungeonBriefing, type DungeonObservation, MOVES, shot } from "../dungeon.js";
import { describeRisk } from "../narration.js";
import { Frontier } from "./champion/frontier.js";
import { infer } from "./champion/inference.js";
import { Knowledge } from "./champion/knowledge.js";
import { type Choice, Network, type Policy } from "./champion/network.js";
import WEIGHTS from "./champion/weights.json" with { type: "json" };

export interface Hint {
  readonly action: DungeonAction;
  /** The chance, from 0 to 1, that the action is fatal. It is 0 only where that is proved, and never 1. */
  readonly risk: number;
}

/** An estimate proves nothing, so no stated risk comes nearer than this to 0 or 1. A smaller one is simply taken. */
const LEAST_RISK = 0.002;
/** With this many arrows, one can be spared for any doorway. */
const PLENTY = 12;

const statedRisk = ({ doorway }: Choice): number => Math.max(LEAST_RISK, Math.min(1 - LEAST_RISK, doorway.risk));

/** Follows a game, whoever plays it, and says what the champion would do next. */
export class Adviser implements Strategy<DungeonObservation, DungeonAction> {
  private readonly knowledge: Knowledge;
  /** The moves of the walk under way, the last first. */
  private route: Heading[] = [];
  /** What to do at the end of the walk, if that is a doorway. */
  private choice: Choice | undefined;

  constructor(
    briefing: DungeonBriefing,
    private readonly policy: Policy = new Network(WEIGHTS).policy,
  ) {
    this.knowledge = new Knowledge(briefing);
  }

  observe(observation: DungeonObservation, action?: DungeonAction): void {
    const { knowledge, route } = this;
    const { revision } = knowledge;
    knowledge.record(observation, action);
    if (knowledge.revision === revision && action === MOVES[route[route.length - 1]]) route.pop();
    else route.length = 0;
  }

  /** Gives the same answer until the next `observe`. */
  hint(): Hint {
    const action = this.choose();
    const isUnproved = this.route.length === 1 && MOVES.includes(action);
    return { action, risk: isUnproved && this.choice ? statedRisk(this.choice) : 0 };
  }

  choose(remark?: Remark): DungeonAction {
    if (this.knowledge.chart.itemsHere) return "p";
    if (this.route.length === 0) this.plan();
    const { route, choice } = this;
    // Every place has been visited, so the game is over.
    if (route.length === 0) return "q";
    const heading = route[route.length - 1];
    if (!choice || route.length > 1) return MOVES[heading];
    remark?.(this.reasonFor(choice, heading));
    return choice.shoots ? shot(heading, 1) : MOVES[heading];
  }

  private plan(): void {
    const { chart, goals, isOpen } = this.knowledge;
    if (goals.size > 0) this.route = chart.routeTo((place) => goals.has(place), isOpen);
    this.choice = this.route.length > 0 ? undefined : this.decide();
    const target = this.choice?.doorway.place;
    if (target !== undefined) this.route = chart.routeTo((place) => place === target, isOpen);
  }

  private decide(): Choice | undefined {
    const frontier = new Frontier(this.knowledge);
    if (frontier.doorways.length === 0) return undefined;
    infer(frontier);
    if (this.knowledge.chart.quiver >= PLENTY) return { doorway: frontier.doorways[0], shoots: true };
    const nearlySafe = frontier.doorways.find(({ risk }) => risk < LEAST_RISK);
    if (nearlySafe) return { doorway: nearlySafe, shoots: false };
    return this.policy(frontier);
  }

  private reasonFor(choice: Choice, heading: Heading): string {
    const risk = describeRisk(statedRisk(choice));
    const step = `The risk of a step ${HEADING_NAMES[heading]} is ${risk}`;
    if (choice.shoots) return `${step}, so an arrow goes first.`;
    return this.knowledge.chart.quiver > 0 ? `${step}, which is not worth an arrow.` : `${step}, and no arrow is left.`;
  }
}
