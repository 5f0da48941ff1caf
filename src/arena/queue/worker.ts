import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import type { World } from "../../core/contract/world.js";
import { counted, listed, messageOf, quoted } from "../../core/text/text.js";
import { machineErrorOf, UserError } from "../../system/user-error.js";
import { withoutFogwalkFiles } from "../agents/folder.js";
import type { AgentVersion } from "../agents/version.js";
import { Pool } from "../pool.js";
import type { Connection } from "./connection.js";
import {
  type Answer,
  HEARTBEAT_EVERY_MS,
  jobSchema,
  PREFIX,
  queueOf,
  sendHeartbeat,
  workerAgentOf,
} from "./messages.js";

/** A game goes to another worker when its own has not been heard from for this long. */
const LOCK_MS = 10_000;
/** How long a worker that could not play takes no game, so that it goes to another. */
const BACK_OFF_MS = 2000;

/** Plays games from the queue until the process is stopped. Only these agents ever run, whatever a job says. */
export async function work(
  { redis, place, explain }: Connection,
  versions: readonly AgentVersion[],
  worlds: readonly World[],
  jobs: number,
  tell: (message: string) => void,
): Promise<never> {
  const pool = new Pool(jobs);
  const agents = versions.map((version) => workerAgentOf(version, worlds));
  const labels = listed(agents.map(({ label }) => label));
  tell(`Ready to play ${labels} for ${place}, ${counted(jobs, "game")} at a time. Ctrl-C stops.`);
  const id = randomUUID();
  let lastReason = "";
  const giveBack = (reason: string): Answer => {
    if (reason !== lastReason) tell(`Gave a game back. ${reason}`);
    lastReason = reason;
    if (!worker.isPaused()) {
      void worker.pause(true);
      setTimeout(() => void worker.resume(), BACK_OFF_MS).unref();
    }
    return { error: reason, worker: id };
  };
  const play = async (data: unknown): Promise<Answer> => {
    const job = jobSchema.safeParse(data).data;
    if (!job) throw new Error("The job is not a game.");
    const version = versions.find(({ entrant }) => entrant.label === job.agent);
    if (!version) throw new Error(`This worker has no agent ${quoted(job.agent)}.`);
    const { entrant } = version;
    // A match on this machine may have made its folder since the worker started.
    const sandbox = entrant.sandbox && withoutFogwalkFiles(entrant.sandbox, worlds);
    const { replay } = await pool.play(job, { ...entrant, sandbox });
    // Outside the sandbox, an agent may write in its own folder.
    const hasChanged =
      sandbox && workerAgentOf(version, worlds).fingerprint !== agents[versions.indexOf(version)].fingerprint;
    const edited = version.changedFile() ?? (hasChanged && `The folder of ${entrant.label}`);
    return edited
      ? giveBack(`${edited} has changed since the worker started. Restart the worker.`)
      : { replay, worker: id };
  };
  const onError = (error: unknown): Answer => {
    const known = machineErrorOf("play a game", error);
    if (!known) throw error;
    return giveBack(known.message);
  };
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
