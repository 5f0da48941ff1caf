import type { Failure } from "./game.js";
import { MAX_REMARK_TEXT, MAX_REPLAY_STEPS } from "./limits.js";
import type { Spectator } from "./world.js";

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

/** Joining actions in batches keeps two bytes a step, where an array would keep eight. */
const BATCH = 4096;
/** What a remark costs beside its text, so that empty remarks cannot pile up either. */
const REMARK_OVERHEAD = 16;

export class Recorder implements Spectator {
  private readonly batches: string[] = [];
  private batch: string[] = [];
  private count = 0;
  private readonly remarks: [number, string][] = [];
  private remarkRoom = MAX_REMARK_TEXT;

  constructor(private readonly agent: string) {}

  follow(action: string): void {
    if (++this.count > MAX_REPLAY_STEPS) return;
    if (this.batch.length === BATCH) {
      this.batches.push(this.batch.join(","));
      this.batch = [];
    }
    this.batch.push(action);
  }

  remark(text: string): void {
    if (this.remarkRoom < 0 || this.count > MAX_REPLAY_STEPS) return;
    this.remarkRoom -= text.length + REMARK_OVERHEAD;
    this.remarks.push([this.count, this.remarkRoom < 0 ? "(The replay holds no more remarks.)" : text]);
  }

  replay({ world, seed, ending, map }: Pick<Replay, "world" | "seed" | "ending" | "map">): Replay {
    const { agent, remarks } = this;
    const actions = [...this.batches, this.batch.join(",")].join(",");
    const cut = this.count > MAX_REPLAY_STEPS;
    return { format: REPLAY_FORMAT, version: REPLAY_VERSION, world, agent, seed, ending, cut, map, actions, remarks };
  }
}
