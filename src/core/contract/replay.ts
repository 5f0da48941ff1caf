import type { Failure } from "./game.js";

export const REPLAY_FORMAT = "fogwalk-replay";
export const REPLAY_VERSION = 1;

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
  readonly version: typeof REPLAY_VERSION;
  readonly world: string;
  readonly agent: string;
  /** The seed of the world's luck. */
  readonly seed: number;
  readonly ending: Ending;
  /** True where the game was longer than a replay holds, so that its last actions are missing. */
  readonly cut: boolean;
  /** The text of the map's file. */
  readonly map: string;
  /** The actions, with commas between them. */
  readonly actions: string;
  /** Each remark, after the number of actions that came before it. */
  readonly remarks: readonly (readonly [number, string])[];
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
