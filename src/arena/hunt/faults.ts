import type { Fault, FuzzableWorld } from "../../core/contract/fuzzing.js";
import type { Replay } from "../../core/contract/replay.js";
import { HEADING_NAMES } from "../../core/grid/grid.js";
import { readReplay } from "../../core/play/replay-reader.js";

/** A game in which the agent went wrong. */
export interface Counterexample extends Fault {
  /** The same for all games that show one fault. */
  readonly signature: string;
  readonly replay: Replay;
}

/** The fault in a game, given as its replay's text, if there is one. */
export function faultIn(text: string, world: FuzzableWorld): Counterexample | undefined {
  const opened = readReplay(text, [world]);
  if (!opened.ok) throw new Error(opened.problems[0].message);
  const { replay, game } = opened;
  const { failure } = replay.ending;
  if (failure) return { ...failure, signature: signatureOf(failure), replay };
  const fault = replay.cut ? undefined : world.fuzzing?.faultOf(game);
  return fault && { ...fault, signature: fault.kind, replay };
}

/** Python prints its innermost frame last. Java, JavaScript and C's `assert` print it first. */
const PYTHON_FRAME = /File ".*", line \d+/g;
const OTHER_FRAME = /^\s+at .*:\d+.*|\S+\.(?:c|cc|cpp|h|hpp|rs):\d+/m;
const PARTICULARS = new RegExp(`".*"|\\d[\\d,]*|${HEADING_NAMES.join("|")}`, "g");

/** Crashes are told apart by their innermost frame, as fuzzers do, and other failures by their first line. */
export function signatureOf({ kind, message }: Fault): string {
  const frame = kind === "crashed" && (message.match(PYTHON_FRAME)?.at(-1) ?? message.match(OTHER_FRAME)?.[0]);
  return `${kind} ${frame || message.split("\n", 1)[0].replace(PARTICULARS, "")}`;
}

/** Whether a fault shows only once a time limit has run out, so that each game with it is dear. */
export const isSlow = ({ kind }: Fault): boolean => ["timeout", "too-slow", "unflushed", "flooded"].includes(kind);
