/** Why an agent lost its game by breaking a rule or a limit. */
export interface Failure {
  /** A short name to count by, such as `illegal-move`, `nonsense` or `crashed`. */
  readonly kind: string;
  readonly message: string;
}

/** What one action led to, in Gymnasium's terms. */
export interface Transition<Observation> {
  readonly observation: Observation;
  /** How far this action lowered the score. A truncated step costs only itself, without the penalty for not finishing. */
  readonly reward: number;
  /** The task is over. A step limit that the agent was told of is part of the task. */
  readonly terminated: boolean;
  /** The game was cut short by a step limit that the agent was not told of. */
  readonly truncated: boolean;
}

/** Is told of each action, just after the game has taken it. */
export interface Spectator<Action extends string = string> {
  follow(action: Action): void;
}

/** One game in progress. It knows the map, so it is for referees and for search: never hand it to an agent. */
export abstract class Game<Observation = unknown, Action extends string = string, Outcome extends string = string> {
  steps = 0;
  /** How the game ended, in the protocol's word. Undefined while it goes on. */
  outcome: Outcome | "failed" | undefined = undefined;
  failure: Failure | undefined = undefined;

  /**
   * @param outOfSteps The outcome which means that the step limit was reached.
   * @param limitIsHidden Whether the briefing leaves the step limit out.
   */
  protected constructor(
    private readonly outOfSteps: Outcome,
    private readonly limitIsHidden = false,
  ) {}

  /** What the agent senses now. */
  get observation(): Observation {
    return this.observe();
  }

  /** Lower is better. While the game goes on, it is the cost so far. */
  get score(): number {
    return this.computeScore();
  }

  /** Whether the game is over and its goal was reached. */
  abstract get won(): boolean;

  /** An independent copy, with the same chance events to come. */
  abstract clone(): Game<Observation, Action, Outcome>;

  /**
   * @internal A new game on the same map, made far more cheaply than by `start`: it shares this one's arrays until it
   * changes them. So this one must never be played.
   */
  fork?(seed: number): Game<Observation, Action, Outcome>;

  // Methods and not getters, because V8 inlines those into `step`, which spares it an allocation.
  protected abstract observe(): Observation;
  protected abstract computeScore(): number;

  /** Applies the world's rules. Throws, having changed nothing, on what is not an action. */
  protected abstract apply(action: Action): void;

  step(action: Action): Transition<Observation> {
    // Not by way of `advance`, which is slower in the benchmark of single steps.
    if (this.outcome !== undefined) throw new Error("The game is over.");
    const before = this.computeScore();
    this.apply(action);
    const over = this.outcome !== undefined;
    const truncated = over && this.isTruncated();
    const reward = truncated ? -1 : before - this.computeScore();
    return { observation: this.observe(), reward, terminated: over && !truncated, truncated };
  }

  /** @internal A step that gives only its reward, and so allocates nothing. */
  advance(action: Action): number {
    if (this.outcome !== undefined) throw new Error("The game is over.");
    const before = this.computeScore();
    this.apply(action);
    // A learner estimates the rest of a truncated game, so the penalty would count twice.
    return this.isTruncated() ? -1 : before - this.computeScore();
  }

  /** @internal */
  isTruncated(): boolean {
    return this.outcome !== undefined && this.limitIsHidden && this.outcome === this.outOfSteps;
  }

  /** A copy that shares every field but the given ones. */
  protected copyWith(own: object): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, own);
  }

  /** @internal Ends the game as if its steps had run out, for a player who has broken no rule. */
  giveUp(): void {
    this.outcome = this.outOfSteps;
  }

  /** Ends the game against the agent. */
  fail(failure: Failure): void {
    this.outcome = "failed";
    this.failure = failure;
  }
}

export const notAnAction = (action: unknown): TypeError => new TypeError(`${JSON.stringify(action)} is not an action.`);
