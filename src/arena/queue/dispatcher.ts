import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import type { World } from "../../core/contract/world.js";
import { readReplay } from "../../core/play/replay-reader.js";
import { listed, quoted } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import { type Job, type Played, playedFrom, type Schedule } from "../job.js";
import { digest } from "../match/format.js";
import type { Connection } from "./connection.js";
import { answerSchema, PREFIX, type WorkerAgent, workerAgentOf } from "./messages.js";
import { HEARTBEAT_EVERY_MS, readRegistry } from "./registry.js";

/** How many games wait in Redis for each that the workers can play at once. The rest wait here, as numbers. */
const DEPTH = 8;
const POLL_MS = 20;
const MOST_ATTEMPTS = 3;
/** What a match that never came back has left in Redis goes after a day. */
const KEEP = { age: 86_400 };

interface SentGame {
  readonly game: number;
  /** A digest of what the game's replay must say of its world, map, agent, seed and rules. */
  readonly identity: string;
}

/** The workers that share a queue. */
interface WorkerGroup {
  /** The agents whose games it may play. */
  readonly labels: readonly string[];
  /** How many games it can play at once. */
  jobs: number;
  readonly queue: Queue;
  /** By job id. */
  readonly sent: Map<string, SentGame>;
}

const identityOf = ({ world, map, agent, seed, rules }: Omit<Job, "agentSeed" | "limits">): string =>
  digest(JSON.stringify([world, map, agent, seed, rules]));

/**
 * Plays a schedule on whatever workers there are. Redis is trusted to remember nothing: every game is either
 * waiting here or sent to one group, and it leaves those lists only when it is recorded.
 */
export class Dispatcher {
  /** By label, the games not yet sent, the next one last. */
  private readonly waiting = new Map<string, number[]>();
  /** By label, the match's own copy of each agent that has games to play. */
  private readonly wanted = new Map<string, WorkerAgent>();
  private readonly groups = new Map<string, WorkerGroup>();
  private readonly attempts = new Map<number, number>();
  private readonly told = new Set<string>();
  private unserved = "";
  private left: number;

  constructor(
    private readonly connection: Connection,
    private readonly schedule: Schedule,
    private readonly worlds: readonly World[],
    private readonly tell: (message: string) => void,
  ) {
    this.left = schedule.games.length;
    for (const game of schedule.games.toReversed()) this.putBack(game);
    for (const [label, [game]] of this.waiting) this.wanted.set(label, workerAgentOf(schedule.entrantOf(game)));
  }

  async run(): Promise<void> {
    try {
      for (let nextRefresh = 0; this.left > 0; await sleep(POLL_MS)) {
        if (performance.now() >= nextRefresh) {
          await this.refresh();
          nextRefresh = performance.now() + HEARTBEAT_EVERY_MS;
        }
        for (const group of this.groups.values()) {
          await this.collect(group);
          await this.send(group);
        }
      }
    } catch (error) {
      const { place, explain } = this.connection;
      throw error instanceof UserError
        ? error
        : new UserError(`Redis at ${place} refused a command: ${explain(error)}.`);
    } finally {
      await Promise.allSettled([...this.groups.values()].map(({ queue }) => queue.close()));
    }
  }

  /** Finds out which workers there are, and takes back the games that Redis has lost or that have no worker left. */
  private async refresh(): Promise<void> {
    const { redis } = this.connection;
    const registry = await readRegistry(redis);
    for (const [name, group] of this.groups) {
      const takeBackIfLost = async ([id, { game }]: [string, SentGame]): Promise<void> => {
        if (!registry.has(name)) await group.queue.remove(id);
        else if ((await group.queue.getJobState(id)) !== "unknown") return;
        group.sent.delete(id);
        this.putBack(game);
      };
      await Promise.all([...group.sent].map(takeBackIfLost));
      if (registry.has(name)) continue;
      this.groups.delete(name);
      await group.queue.close();
    }
    for (const [name, { agents, jobs }] of registry) {
      const group = this.groups.get(name);
      if (group) group.jobs = jobs;
      else {
        const labels = agents.filter((agent) => this.accepts(agent)).map(({ label }) => label);
        if (labels.length === 0) continue;
        const queue = new Queue(name, { connection: redis, prefix: PREFIX }).on("error", () => {});
        this.groups.set(name, { labels, jobs, queue, sent: new Map() });
      }
    }

    const served = new Set([...this.groups.values()].flatMap(({ labels }) => labels));
    const labels = [...this.waiting].flatMap(([label, games]) => (games.length > 0 && !served.has(label) ? label : []));
    const unserved = listed(labels.sort(), "or");
    if (unserved && unserved !== this.unserved)
      this.tell(`No worker has the agent ${unserved}. Waiting for a \`fogwalk worker\` with that --agent.`);
    this.unserved = unserved;
  }

  /** A worker may run an agent in its own way, as in a sandbox. But another version's games would falsify the table. */
  private accepts({ label, form, fingerprint }: WorkerAgent): boolean {
    const own = this.wanted.get(label);
    if (!own) return false;
    if (own.fingerprint === fingerprint) return true;
    const stale = own.form === form;
    const message = stale
      ? `A worker has another version of ${label}, and gets none of its games. Copy its files there, and restart the worker.`
      : `A worker runs ${label} by another command than this match does, so their files cannot be compared. Its games count.`;
    if (!this.told.has(message)) this.tell(message);
    this.told.add(message);
    return !stale;
  }

  private async send({ labels, jobs, queue, sent }: WorkerGroup): Promise<void> {
    while (sent.size < DEPTH * jobs) {
      const game = this.takeNext(labels);
      if (game === undefined) return;
      const job = this.schedule.jobOf(game);
      // The same on every run, so that a restarted match finds the games that it had sent.
      const jobId = `game-${game}-${digest(JSON.stringify([job, this.schedule.entrantOf(game).fingerprint]))}`;
      sent.set(jobId, { game, identity: identityOf(job) });
      await queue.add("game", job, { jobId, removeOnComplete: KEEP, removeOnFail: KEEP });
    }
  }

  private async collect({ queue, sent }: WorkerGroup): Promise<void> {
    if (sent.size === 0) return;
    const take = async (id: string): Promise<void> => {
      const entry = sent.get(id);
      if (!entry) return;
      sent.delete(id);
      const job = await queue.getJob(id);
      const verdict = job && (job.failedReason ?? this.verify(job.returnvalue, entry));
      if (typeof verdict === "object") {
        this.schedule.record(entry.game, verdict);
        this.left--;
      }
      await queue.remove(id);
      if (typeof verdict !== "object") this.retry(entry.game, verdict);
    };
    await Promise.all((await queue.getRanges(["completed", "failed"], 0, -1)).map(take));
  }

  /** Plays a worker's replay again. Returns what is wrong, unless it is a true game of what was asked. */
  private verify(data: unknown, { identity }: SentGame): Played | string {
    const answer = answerSchema.safeParse(data).data;
    if (!answer) return "The answer is not a replay.";
    const opened = readReplay(answer.replay, this.worlds);
    if (!opened.ok) return opened.problems[0].message;
    if (identityOf(opened.replay) !== identity) return "The replay is of another game.";
    return playedFrom(opened.replay);
  }

  /** @param fault Absent where the job has only gone missing. */
  private retry(game: number, fault: string | undefined): void {
    this.putBack(game);
    if (fault === undefined) return;
    const attempts = (this.attempts.get(game) ?? 0) + 1;
    this.attempts.set(game, attempts);
    if (attempts < MOST_ATTEMPTS) return;
    const { label } = this.schedule.entrantOf(game);
    throw new UserError(`The workers failed ${attempts} times to play a game of ${label}: ${quoted(fault, 500)}`);
  }

  private putBack(game: number): void {
    const { label } = this.schedule.entrantOf(game);
    const games = this.waiting.get(label) ?? [];
    this.waiting.set(label, games);
    games.push(game);
  }

  /** The earliest game of these agents, so that the games of one map go out together. */
  private takeNext(labels: readonly string[]): number | undefined {
    const next = (games: number[] | undefined): number => games?.at(-1) ?? Number.POSITIVE_INFINITY;
    const lists = labels.map((label) => this.waiting.get(label));
    return lists.reduce((earliest, games) => (next(games) < next(earliest) ? games : earliest))?.pop();
  }
}
