import type { Redis } from "ioredis";
import * as z from "zod/mini";
import type { World } from "../../core/contract/world.js";
import { MAX_JOBS, MAX_REPLAY_BYTES } from "../../core/limits.js";
import { rulesSchema } from "../../core/play/replay-reader.js";
import { hashOf } from "../../system/hash.js";
import { hashOfShownFile, shownFiles } from "../../system/sandbox/shown.js";
import { folderOf } from "../agents/folder.js";
import type { AgentVersion } from "../agents/version.js";
import { parseJson } from "../match/format.js";

// What passes through Redis. Each side checks all that it reads.

/**
 * Every key starts with this, so that versions which would not understand each other never meet. The braces put all the
 * keys in one slot of a Redis cluster.
 */
export const PREFIX = "{fogwalk-3}";

/** Seconds beyond this would overflow a timer. */
const seconds = z.number().check(z.positive(), z.maximum(2_000_000));
const text = z.string().check(z.maxLength(MAX_REPLAY_BYTES));

export const jobSchema = z.object({
  world: z.string(),
  map: text,
  agent: z.string(),
  seed: z.int(),
  agentSeed: z.int(),
  rules: z.optional(rulesSchema),
  sandbox: z.optional(z.boolean()),
  log: z.optional(z.boolean()),
  limits: z.object({ startup: seconds, step: seconds, game: seconds, memory: z.int().check(z.positive()) }),
});

const playedSchema = z.object({ replay: text, worker: z.optional(z.string()) });
/** The worker could not play the game, for a cause that lies with its own machine. */
const errorSchema = z.object({ error: z.string(), worker: z.string() });

export const answerSchema = z.union([playedSchema, errorSchema]);
export type Answer = z.infer<typeof answerSchema>;

/** What a worker says of one of its agents. */
const workerAgentSchema = z.object({
  label: z.string(),
  form: z.string(),
  fingerprint: z.string(),
  files: z.optional(z.record(z.string(), z.string())),
  sandbox: z.optional(z.boolean()),
});
export type WorkerAgent = z.infer<typeof workerAgentSchema>;

/** The digests of an agent's files only serve to name one that differs, so a heartbeat carries no more than this. */
const MOST_FILES_SENT = 200;

/**
 * Its `form` tells how an agent is run, whatever its files hold. Two that differ only in fingerprint are two versions.
 * Where its folder is too large to read, only the files that its command names count.
 */
export function workerAgentOf({ entrant, fingerprint }: AgentVersion, worlds: readonly World[]): WorkerAgent {
  const form = entrant.kind === "command" ? entrant.words : entrant.kind === "built-in" ? entrant.name : null;
  const shown = shownFiles(folderOf(entrant.spec, worlds)) ?? [];
  const files = Object.fromEntries(shown.map((file) => [file.name, hashOfShownFile(file)]));
  return {
    label: entrant.label,
    form: hashOf(form),
    fingerprint: hashOf([fingerprint, files]),
    files: shown.length <= MOST_FILES_SENT ? files : undefined,
    sandbox: entrant.sandbox !== undefined,
  };
}

/** What a worker says of itself. */
const heartbeatSchema = z.object({
  agents: z.array(workerAgentSchema),
  jobs: z.int().check(z.minimum(1), z.maximum(MAX_JOBS)),
});
type Heartbeat = z.infer<typeof heartbeatSchema>;

/** Workers with the same agents share a queue, so that none takes a game which it cannot play. */
export const queueOf = (agents: readonly WorkerAgent[]): string =>
  hashOf(agents.map(({ label, fingerprint, sandbox }) => `${fingerprint}${sandbox ? "+" : ""} ${label}`).sort());

// Each worker keeps a heartbeat alive in Redis, by which a match knows who can play what.

const REGISTRY = `${PREFIX}:workers`;
const keyOf = (worker: string): string => `${REGISTRY}:${worker}`;

export const HEARTBEAT_EVERY_MS = 1000;
const HEARTBEAT_LASTS_MS = 15_000;

export async function sendHeartbeat(redis: Redis, worker: string, heartbeat: Heartbeat): Promise<void> {
  await redis.set(keyOf(worker), JSON.stringify(heartbeat), "PX", HEARTBEAT_LASTS_MS);
  await redis.sadd(REGISTRY, worker);
}

/** The workers that have the same agents, and so share a queue. `jobs` is the sum of theirs. */
export interface RegisteredGroup extends Heartbeat {
  readonly workers: readonly string[];
}

/** By the name of each queue that has workers. */
export async function readRegistry(redis: Redis): Promise<Map<string, RegisteredGroup>> {
  const workers = await redis.smembers(REGISTRY);
  const texts = workers.length > 0 ? await redis.mget(workers.map(keyOf)) : [];
  const groups = new Map<string, RegisteredGroup>();
  for (const [index, text] of texts.entries()) {
    const heartbeat = heartbeatSchema.safeParse(parseJson(text ?? "")).data;
    if (heartbeat) {
      const queue = queueOf(heartbeat.agents);
      const { jobs = 0, workers: others = [] } = groups.get(queue) ?? {};
      groups.set(queue, { ...heartbeat, jobs: heartbeat.jobs + jobs, workers: [...others, workers[index]] });
    } else await redis.srem(REGISTRY, workers[index]);
  }
  return groups;
}
