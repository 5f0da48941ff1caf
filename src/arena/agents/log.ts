import type { Replay } from "../../core/contract/replay.js";
import { MAX_LOG_TEXT } from "../../core/limits.js";

/** Is given an agent's standard error, piece by piece, with the number of actions that came before it. */
export type LogListener = (actions: number, text: string) => void;

type Entry = [actions: number, text: string];

/** What an entry costs beside its text. */
const ENTRY_OVERHEAD = 16;
const GAP = "\n(The replay leaves out the middle of the log.)\n";
const HALF = (MAX_LOG_TEXT - GAP.length) >> 1;

const sizeOf = (entries: readonly Entry[]): number =>
  entries.reduce((size, [, text]) => size + ENTRY_OVERHEAD + text.length, 0);

/** The first entries that fit in half the limit. `cut` shortens the last of them. */
function fitting(entries: readonly Entry[], cut: (text: string, length: number) => string): Entry[] {
  let room = HALF;
  return entries.flatMap(([actions, text]): Entry[] => {
    const length = room - ENTRY_OVERHEAD;
    room = length - text.length;
    return length > 0 ? [[actions, cut(text, length)]] : [];
  });
}

/**
 * An agent's standard error, as a replay keeps it: one entry for each step that has any. A long log loses its middle,
 * since its end is what explains a crash.
 */
export class GameLog {
  /** Is set aside once the log has passed the limit. */
  private start: Entry[] | undefined;
  private latest: Entry[] = [];
  private size = 0;

  readonly add: LogListener = (actions, text) => {
    this.size += text.length + (append(this.latest, [actions, text]) ? ENTRY_OVERHEAD : 0);
    if (this.size <= MAX_LOG_TEXT) return;
    this.start ??= fitting(this.latest, (whole, length) => whole.slice(0, length));
    this.latest = this.end();
    this.size = sizeOf(this.latest);
  };

  forReplay(): Pick<Replay, "log"> {
    if (!this.start) return this.latest.length > 0 ? { log: this.latest } : {};
    const log: Entry[] = [];
    const end = this.end();
    for (const entry of [...this.start, [end[0][0], GAP] as Entry, ...end]) append(log, entry);
    return { log };
  }

  private end(): Entry[] {
    return fitting(this.latest.toReversed(), (whole, length) => whole.slice(-length)).reverse();
  }
}

/** True where the step had no entry yet. */
function append(entries: Entry[], [actions, text]: Entry): boolean {
  const isNew = entries.at(-1)?.[0] !== actions;
  if (isNew) entries.push([actions, ""]);
  entries[entries.length - 1][1] += text;
  return isNew;
}
