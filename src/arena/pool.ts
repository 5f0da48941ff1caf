import { beforeExit } from "../system/exit.js";
import { packagePath } from "../system/installation.js";
import { UserError } from "../system/user-error.js";
import type { Entrant } from "./agents/entrant.js";
import type { Job, Played, playTask, Schedule, Task } from "./job.js";

export interface Pool {
  play(job: Job, entrant: Entrant): Promise<Played>;
  close(): Promise<void>;
}

const FORFEIT = { kind: "crashed", message: "The process that refereed this game died, and died again on a retry." };
/** How long an interrupted command waits for the pool's processes to kill their agents. */
const GRACE_MS = 300;

/** Processes that play games. Threads would do, were it not that a game which exhausts one takes the match with it. */
export async function openPool(size: number): Promise<Pool> {
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: packagePath("dist", "pool-worker.cjs"),
    name: "play",
    runtime: "child_process",
    // As JSON, a large map and its replay would be escaped and copied twice more on each side.
    serialization: "advanced",
    env: process.env as Record<string, string>,
    execArgv: [],
    minThreads: size,
    maxThreads: size,
  });
  // A process that dies while idle is replaced, and nothing is lost.
  pool.on("error", () => {});
  const callOff = beforeExit(() => {
    for (const { threadId } of pool.threads) process.kill(threadId);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, GRACE_MS);
  });
  const run = (task: Task): ReturnType<typeof playTask> => pool.run(task);
  let closed = false;
  const runAgain = (task: Task) => (error: unknown) => (closed ? Promise.reject(error) : run(task));

  return {
    async play(job, entrant) {
      const answer = await run({ job, entrant })
        .catch(runAgain({ job, entrant }))
        .catch(runAgain({ job, entrant, forfeit: FORFEIT }));
      if ("error" in answer) throw new UserError(`Cannot play a game of ${job.agent}: ${answer.error}`);
      return answer;
    },
    async close() {
      closed = true;
      callOff();
      await pool.destroy();
    },
  };
}

/** Plays a schedule on this machine, `jobs` games at a time. */
export async function playInPool(schedule: Schedule, jobs: number): Promise<void> {
  const size = Math.min(jobs, schedule.games.length);
  const pool = await openPool(size);
  const games = schedule.games.values();
  const lane = async (): Promise<void> => {
    for (const game of games) schedule.record(game, await pool.play(schedule.jobOf(game), schedule.entrantOf(game)));
  };
  try {
    // Twice as many lanes as processes, so that none waits while a result is being written.
    await Promise.all(Array.from({ length: 2 * size }, lane));
  } finally {
    await pool.close();
  }
}
