import { isIP } from "node:net";
import { Redis } from "ioredis";
import { settlesWithin } from "../../system/clock.js";
import { causeOf, UserError } from "../../system/user-error.js";
import { PREFIX } from "./messages.js";

const CONNECT_MS = 5000;
const RETRY_MS = 500;
/** A server that leaves a command unanswered this long is taken for lost. An idle worker's wait for a job takes 5 s. */
const SILENCE_MS = 8000;

export interface Connection {
  /** While the server is away, its commands wait. */
  readonly redis: Redis;
  /** The host and port, for messages. */
  readonly place: string;
  /** Why a command failed, with no password in it. */
  explain(error: unknown): string;
}

function parseAddress(text: string): { url: URL; username: string; password: string } {
  try {
    const url = new URL(text);
    if (/^rediss?:$/.test(url.protocol) && url.hostname && /^\/?\d*$/.test(url.pathname) && !url.search && !url.hash)
      return { url, username: decodeURIComponent(url.username), password: decodeURIComponent(url.password) };
  } catch {
    // The parser's own message would quote the address.
  }
  throw new UserError(
    "The queue's address must have the form redis://[[user]:password@]host[:port][/database], or start with rediss:// " +
      "for TLS. Percent-encode any punctuation in the password.",
  );
}

/** Throws a `UserError` if Redis cannot be reached now. If it goes away later, the connection waits for it. */
export async function connect(address: string, tell: (message: string) => void): Promise<Connection> {
  const { url, username, ...given } = parseAddress(address);
  const password = given.password || process.env.FOGWALK_REDIS_PASSWORD;
  // Agents inherit the environment.
  delete process.env.FOGWALK_REDIS_PASSWORD;
  const port = Number(url.port || 6379);
  const place = `${url.hostname}:${port}`;
  const explain = (error: unknown): string =>
    (password ? causeOf(error).replaceAll(password, "***") : causeOf(error)).replace(/\.$/, "");

  const host = url.hostname.replace(/^\[|\]$/g, "");
  const redis = new Redis({
    ...{ host, port, username, password },
    db: Number(url.pathname.slice(1)),
    // Hosted services choose a certificate by the name. TLS allows no address in its place.
    tls: url.protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
    socketTimeout: SILENCE_MS,
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
    disconnectTimeout: 100,
  });
  let cause: string | undefined = "it does not answer";
  const settled = new Promise<void>((resolve) => {
    const settle = (error?: unknown): void => {
      redis.off("error", settle).off("ready", settle);
      // A name with several addresses fails with an error for each.
      cause = error === undefined ? undefined : explain(error instanceof AggregateError ? error.errors[0] : error);
      resolve();
    };
    redis.on("error", settle).on("ready", settle);
  });
  redis.on("error", () => {}).setMaxListeners(0);
  await settlesWithin(settled, CONNECT_MS / 1000);
  if (cause !== undefined) {
    redis.disconnect();
    throw new UserError(`Cannot reach Redis at ${place}: ${cause}.`);
  }

  // In a cluster one node holds all our keys, and the others name it.
  const [, holder] = /^MOVED \d+ (\S+)/.exec(await redis.exists(PREFIX).then(String, explain)) ?? [];
  if (holder) {
    redis.disconnect();
    throw new UserError(`Redis at ${place} is in a cluster, whose node ${holder} holds the queue. Give that address.`);
  }

  let away = false;
  const report = (nowAway: boolean, message: string) => () => {
    if (away !== nowAway) tell(message);
    away = nowAway;
  };
  redis.on(
    "reconnecting",
    report(
      true,
      `Lost Redis at ${place}: it has closed the connection, or does not answer. Waiting for it to come back.`,
    ),
  );
  redis.on("ready", report(false, `Redis at ${place} is back.`));
  return { redis, place, explain };
}
