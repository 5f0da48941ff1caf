const SIGNAL_STATUS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
type Signal = keyof typeof SIGNAL_STATUS;

const cleanups = new Set<() => void>();
const exitBySignal = (signal: Signal): never => process.exit(SIGNAL_STATUS[signal]);

function cleanUp(): void {
  for (const cleanup of [...cleanups].reverse()) cleanup();
}

/** Listening only while there is something to clean lets Ctrl-C cut long synchronous work short at other times. */
function listen(how: "on" | "off"): void {
  process[how]("exit", cleanUp);
  for (const signal of Object.keys(SIGNAL_STATUS) as Signal[]) process[how](signal, exitBySignal);
}

/** Runs a synchronous clean-up when the process ends, by Ctrl-C too. Returns what calls it off. */
export function beforeExit(cleanup: () => void): () => void {
  if (cleanups.size === 0) listen("on");
  cleanups.add(cleanup);
  return () => {
    if (cleanups.delete(cleanup) && cleanups.size === 0) listen("off");
  };
}
