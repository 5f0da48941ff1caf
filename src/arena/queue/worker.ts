import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import { messageOf, quoted } from "../../core/text/text.js";
import { machineErrorOf, UserError } from "../../system/user-error.js";
import { withoutFogwalkFiles } from "../agents/confinement.js";
import type { AgentVersion } from "../match/agent-version.js";
import { openPool } from "../pool.js";
import type { Connection } from "./connection.js";
import { type Answer, jobSchema, PREFIX, queueOf, workerAgentOf } from "./messages.js";
import { HEARTBEAT_EVERY_MS, sendHeartbeat } from "./registry.js";

/** A game goes to another worker when its own has not been heard from for this long. */
const LOCK_MS = 10_000;
/** How long a worker that could not play takes no game, so that it goes to another. */
const BACK_OFF_MS = 2000;

/** Plays games from the queue until the process is stopped. Only these agents ever run, whatever a job says. */
export async function work(
  { redis, place, explain }: Connection,
  versions: readonly AgentVersion[],
  jobs: number,
  tell: (message: string) => void,
): Promise<never> {
  const pool = await openPool(jobs);
  const id = randomUUID();
  let lastFault = "";
  const giveBack = (fault: string): Answer => {
    if (fault !== lastFault) tell(`Gave a game back. ${fault}`);
    lastFault = fault;
    if (!worker.isPaused()) {
      void worker.pause(true);
      setTimeout(() => void worker.resume(), BACK_OFF_MS).unref();
    }
    return { fault, worker: id };
  };
  const play = async (data: unknown): Promise<Answer> => {
    const job = jobSchema.safeParse(data).data;
    if (!job) throw new Error("The job is not a game.");
    const version = versions.find(({ entrant }) => entrant.label === job.agent);
    if (!version) throw new Error(`This worker has no agent ${quoted(job.agent)}.`);
    const { entrant } = version;
    // A match on this machine may have made its folder since the worker started.
    const sandbox = entrant.sandbox && withoutFogwalkFiles(entrant.sandbox, version.worlds);
    const { replay } = await pool.play(job, { ...entrant, sandbox });
    version.check();
    const edited = version.changed("code");
    if (edited) return giveBack(`${edited} has changed since the worker started. Restart the worker.`);
    const [changedFile] = version.changes.keys();
    return { replay, changedFile, worker: id };
  };
  const onError = (error: unknown): Answer => {
    const fault = machineErrorOf("play a game", error);
    if (!fault) throw error;
    return giveBack(fault.message);
  };
  const agents = versions.map(workerAgentOf);
  const worker: Worker = new Worker(queueOf(agents), ({ data }) => play(data).catch(onError), {
    connection: redis,
    prefix: PREFIX,
    concurrency: jobs,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 4,
    // A game is not to blame for the workers that were killed while playing it.
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    runRetryDelay: 1000,
  });
  worker.on("failed", (_, error) => tell(`Gave a job back: ${messageOf(error)}`));
  // The connection tells of an outage, and the match sends again whatever was lost in it.
  worker.on("error", () => {});

  try {
    for (; ; await sleep(HEARTBEAT_EVERY_MS)) await sendHeartbeat(redis, id, { agents, jobs });
  } catch (error) {
    await Promise.allSettled([worker.close(true), pool.close()]);
    throw new UserError(`Redis at ${place} refused a command: ${explain(error)}.`);
  }
}
