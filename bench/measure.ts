import { spawnSync } from "node:child_process";

/** The least milliseconds that each job took. Jobs take turns, so that a busy spell hits them all alike. */
export function fastest(jobs: (() => unknown)[], rounds = 3): number[] {
  const best = jobs.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, index) => {
      globalThis.gc?.();
      const started = performance.now();
      job();
      best[index] = Math.min(best[index], performance.now() - started);
    });
  }
  return best;
}

/** The peak resident megabytes of a Node process started with these arguments. */
export function peakMegabytes(args: string[]): number {
  const probe = `import { writeSync } from "node:fs";
    process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;
  const { status, output } = spawnSync(
    process.execPath,
    ["--import", `data:text/javascript,${encodeURIComponent(probe)}`, ...args],
    { stdio: ["ignore", "ignore", "inherit", "pipe"] },
  );
  if (status !== 0) throw new Error(`node ${args.join(" ")} ended with status ${status}`);
  return Number(output[3]) / 1024;
}

export interface Goal {
  readonly atMost?: number;
  readonly atLeast?: number;
}

/** Prints one figure, and whether it meets its goal. */
export function figure(what: string, value: number, { atMost, atLeast }: Goal = {}): void {
  const met = value <= (atMost ?? value) && value >= (atLeast ?? value);
  const goal = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : "";
  const shown = value.toFixed(Math.abs(value) < 100 ? 2 : 0);
  console.log(`${what.padEnd(76)}${shown.padStart(9)}${goal && `  ${met ? "ok" : "MISSED"} (${goal})`}`);
}
