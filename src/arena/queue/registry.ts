import type { Redis } from "ioredis";
import { parseJson } from "../match/format.js";
import { type Heartbeat, heartbeatSchema, PREFIX, queueOf } from "./messages.js";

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
