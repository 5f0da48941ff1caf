import type { Failure } from "./game.js";
import type { Rules } from "./rules.js";

export const REPLAY_FORMAT = "fogwalk-replay";
/** Version 2 adds `rules` and `gaveUp`. A game with neither is still written as version 1, which every release opens. */
export const REPLAY_VERSION = 2;

export interface Ending {
  readonly outcome: string;
  readonly won: boolean;
  readonly steps: number;
  /** Lower is better. */
  readonly score: number;
  /** Why the outcome is `failed`. */
  readonly failure?: Failure;
}

/** A whole game, as plain data: `JSON.stringify` gives its file. See docs/formats.md. */
export interface Replay {
  readonly format: typeof REPLAY_FORMAT;
  readonly version: 1 | typeof REPLAY_VERSION;
  readonly world: string;
  readonly agent: string;
  /** The seed of the world's chance events. */
  readonly seed: number;
  /** The seed that the agent was given, where that is known. */
  readonly agentSeed?: number;
  /** The rules that were not standard. */
  readonly rules?: Rules;
  readonly ending: Ending;
  /** True where the player stopped after the last action, so that the game ended as if its steps had run out. */
  readonly gaveUp?: boolean;
  /** True where the game was longer than a replay holds, so that its last actions are missing. */
  readonly cut: boolean;
  /** The text of the map's file. */
  readonly map: string;
  /** The actions, with commas between them. */
  readonly actions: string;
  /** Each remark, after the number of actions that came before it. */
  readonly remarks: readonly (readonly [number, string])[];
  /** What the agent wrote to standard error, in the same way, where that was kept. */
  readonly log?: readonly (readonly [number, string])[];
}

export const printReplay = (replay: Replay): string => `${JSON.stringify(replay)}\n`;

/** Whether a file that starts with this text is a replay. */
export const looksLikeReplay = (start: string): boolean => /^\s*\{\s*"format":\s*"fogwalk-replay"/.test(start);

/** A replay's actions, one at a time. */
export function* actionsOf({ actions }: Pick<Replay, "actions">): Generator<string> {
  for (let start = 0; start < actions.length; ) {
    const comma = actions.indexOf(",", start);
    const end = comma < 0 ? actions.length : comma;
    yield actions.slice(start, end);
    start = end + 1;
  }
}
