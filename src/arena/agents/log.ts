import type { Replay } from "../../core/contract/replay.js";
import { MAX_LOG_TEXT } from "../../core/limits.js";

/** Is given an agent's standard error, piece by piece, with the number of actions that came before it. */
export type LogListener = (actions: number, text: string) => void;

/** What an entry costs beside its text. */
const ENTRY_OVERHEAD = 16;

/** The start of an agent's standard error, as a replay keeps it: one entry for each step that has any. */
export class GameLog {
  private readonly entries: [actions: number, text: string][] = [];
  private room = MAX_LOG_TEXT;

  readonly add: LogListener = (actions, text) => {
    if (this.room < 0) return;
    if (this.entries.at(-1)?.[0] !== actions) {
      this.entries.push([actions, ""]);
      this.room -= ENTRY_OVERHEAD;
    }
    const fits = text.length <= this.room;
    this.entries[this.entries.length - 1][1] += fits
      ? text
      : `${text.slice(0, Math.max(0, this.room))}\n(The replay holds no more of the log.)\n`;
    this.room -= text.length;
  };

  forReplay(): Pick<Replay, "log"> {
    return this.entries.length > 0 ? { log: this.entries } : {};
  }
}
