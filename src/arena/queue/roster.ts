import type { Redis } from "ioredis";
import { parseJson } from "../match/format.js";
import { type Notice, noticeSchema, PREFIX, queueOf } from "./messages.js";

// Each worker keeps a notice alive in Redis, by which a match knows who can play what.

const ROSTER = `${PREFIX}:workers`;
const keyOf = (worker: string): string => `${ROSTER}:${worker}`;

export const NOTICE_EVERY_MS = 1000;
const NOTICE_LASTS_MS = 15_000;

export async function postNotice(redis: Redis, worker: string, notice: Notice): Promise<void> {
  await redis.set(keyOf(worker), JSON.stringify(notice), "PX", NOTICE_LASTS_MS);
  await redis.sadd(ROSTER, worker);
}

/** By the name of each queue that has workers: their agents, and how many games they can play at once. */
export async function readRoster(redis: Redis): Promise<Map<string, Notice>> {
  const workers = await redis.smembers(ROSTER);
  const texts = workers.length > 0 ? await redis.mget(workers.map(keyOf)) : [];
  const crews = new Map<string, Notice>();
  for (const [index, text] of texts.entries()) {
    const notice = noticeSchema.safeParse(parseJson(text ?? "")).data;
    if (notice) {
      const queue = queueOf(notice.agents);
      crews.set(queue, { ...notice, jobs: notice.jobs + (crews.get(queue)?.jobs ?? 0) });
    } else await redis.srem(ROSTER, workers[index]);
  }
  return crews;
}
