import { setImmediate } from "node:timers/promises";

// Node hears a signal that it listens for only between ticks. So we listen only while there is something to clean up,
// and at other times Ctrl-C cuts even long synchronous work short.

const SIGNAL_STATUS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
type Signal = keyof typeof SIGNAL_STATUS;

/** A signal that comes in the instant before a release is lost, so a loop of short writes keeps its listener. */
const LEAST_MS_BETWEEN_RELEASES = 100;

const cleanups = new Set<() => void>();
let listening = false;
let released = 0;
let releasing: Promise<void> | undefined;

const exitBySignal = (signal: Signal): never => process.exit(SIGNAL_STATUS[signal]);

function cleanUp(): void {
  for (const cleanup of [...cleanups].reverse()) cleanup();
}

function listen(wanted: boolean): void {
  if (listening === wanted) return;
  listening = wanted;
  const how = wanted ? "on" : "off";
  process[how]("exit", cleanUp);
  for (const signal of Object.keys(SIGNAL_STATUS) as Signal[]) process[how](signal, exitBySignal);
}

/** Acts on any signal that came during synchronous work, and then stops listening if there is nothing to clean up. */
export function hearSignals(): Promise<void> {
  // Only the second tick is sure to come after the event loop has polled.
  releasing ??= setImmediate()
    .then(() => setImmediate())
    .then(() => {
      releasing = undefined;
      if (cleanups.size > 0 || Date.now() - released < LEAST_MS_BETWEEN_RELEASES) return;
      listen(false);
      released = Date.now();
    });
  return releasing;
}

/** Runs a synchronous clean-up when the process ends, by Ctrl-C too. Returns what calls it off. */
export function beforeExit(cleanup: () => void): () => void {
  listen(true);
  cleanups.add(cleanup);
  return () => {
    if (cleanups.delete(cleanup) && cleanups.size === 0) void hearSignals();
  };
}

/** Runs a short synchronous action that Ctrl-C must not cut in two. The signal takes effect after it. */
export function uninterrupted<Value>(action: () => Value): Value {
  const callOff = beforeExit(() => {});
  try {
    return action();
  } finally {
    callOff();
  }
}
