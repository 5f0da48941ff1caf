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

/** By the name of each queue that has workers: their agents, and how many games they can play at once. */
export async function readRegistry(redis: Redis): Promise<Map<string, Heartbeat>> {
  const workers = await redis.smembers(REGISTRY);
  const texts = workers.length > 0 ? await redis.mget(workers.map(keyOf)) : [];
  const groups = new Map<string, Heartbeat>();
  for (const [index, text] of texts.entries()) {
    const heartbeat = heartbeatSchema.safeParse(parseJson(text ?? "")).data;
    if (heartbeat) {
      const queue = queueOf(heartbeat.agents);
      groups.set(queue, { ...heartbeat, jobs: heartbeat.jobs + (groups.get(queue)?.jobs ?? 0) });
    } else await redis.srem(REGISTRY, workers[index]);
  }
  return groups;
}
