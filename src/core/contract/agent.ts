/** Keeps a note with the current step, to be shown in the replay. */
export type Remark = (text: string) => void;

/** A player of one game. It is handed observations, and nothing that leads to the map. */
export interface Agent<Observation = unknown, Action extends string = string> {
  /** `remark` is given only where remarks are kept, so `remark?.(text)` costs nothing elsewhere. */
  act(observation: Observation, remark?: Remark): Action;
  /** Tells the agent that this action was taken in place of its last answer. */
  overrule?(action: Action): void;
}

/** Builds an agent for one game. The seed is for the agent's own choices. */
export type AgentFactory<Briefing = unknown, Observation = unknown, Action extends string = string> = (
  briefing: Briefing,
  seed: number,
) => Agent<Observation, Action>;

/** What a built-in agent throws for an observation that no map could give. */
export const impossible = (why: string): RangeError => new RangeError(`This observation cannot be true: ${why}.`);
