import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import type { World } from "../../core/contract/world.js";
import { readReplay } from "../../core/play/replay-reader.js";
import { listed, quoted } from "../../core/text/text.js";
import { hashOf } from "../../system/hash.js";
import { UserError } from "../../system/user-error.js";
import type { AgentVersion } from "../agents/version.js";
import { type Job, type Played, playedFrom, type Schedule } from "../job.js";
import type { Connection } from "./connection.js";
import { Eligibility } from "./eligibility.js";
import { answerSchema, HEARTBEAT_EVERY_MS, jobSchema, PREFIX, readRegistry } from "./messages.js";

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
  workers: readonly string[];
  readonly queue: Queue;
  /** By job id. */
  readonly sent: Map<string, SentGame>;
}

const identityOf = ({ world, map, agent, seed, rules }: Omit<Job, "agentSeed" | "limits" | "log">): string =>
  hashOf([world, map, agent, seed, rules]);

/**
 * Plays a schedule on whatever workers there are. Redis is trusted to remember nothing: every game is either
 * waiting here or sent to one group, and it leaves those lists only when it is recorded.
 */
export class Dispatcher {
  /** By label, the games not yet sent, the next one last. */
  private readonly waiting = new Map<string, number[]>();
  private readonly eligibility: Eligibility;
  private readonly groups = new Map<string, WorkerGroup>();
  private readonly attempts = new Map<number, number>();
  private unserved = "";
  private left: number;

  constructor(
    private readonly connection: Connection,
    private readonly schedule: Schedule,
    agents: readonly AgentVersion[],
    private readonly worlds: readonly World[],
    private readonly tell: (message: string) => void,
  ) {
    this.left = schedule.games.length;
    for (const game of schedule.games.toReversed()) this.putBack(game);
    this.eligibility = new Eligibility(agents, worlds, tell);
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
        if (registry.has(name) && (await group.queue.getJobState(id)) !== "unknown") return;
        // A job that has dropped out of the lists still holds its id, under which it could not be sent again.
        await group.queue.remove(id);
        group.sent.delete(id);
        this.putBack(game);
      };
      await Promise.all([...group.sent].map(takeBackIfLost));
      if (registry.has(name)) continue;
      this.groups.delete(name);
      await group.queue.close();
    }
    for (const [name, { agents, jobs, workers }] of registry) {
      const group = this.groups.get(name);
      if (group) Object.assign(group, { jobs, workers });
      else {
        const labels = agents.filter((agent) => this.eligibility.accepts(agent)).map(({ label }) => label);
        if (labels.length === 0) continue;
        const queue = new Queue(name, { connection: redis, prefix: PREFIX }).on("error", () => {});
        this.groups.set(name, { labels, jobs, workers, queue, sent: new Map() });
      }
    }
    this.reportUnserved();
  }

  /** Waits for an agent that no worker has. Throws a `UserError` for one that every worker which has it fails to play. */
  private reportUnserved(): void {
    const labels: string[] = [];
    for (const [label, games] of this.waiting) {
      if (games.length === 0) continue;
      const workers = [...this.groups.values()].flatMap((group) => (group.labels.includes(label) ? group.workers : []));
      if (workers.length === 0) labels.push(label);
      else this.eligibility.demandOneOf(workers, label);
    }
    const unserved = listed(labels.sort(), "or");
    if (unserved && unserved !== this.unserved)
      this.tell(`No worker has the agent ${unserved}. Waiting for a \`fogwalk worker\` with that --agent.`);
    this.unserved = unserved;
  }

  private async send({ labels, jobs, workers, queue, sent }: WorkerGroup): Promise<void> {
    const playable = labels.filter((label) => this.eligibility.anyCanPlay(workers, label));
    while (sent.size < DEPTH * jobs) {
      const game = this.takeNext(playable);
      if (game === undefined) return;
      const job = this.schedule.jobOf(game);
      // The same on every run, so that a restarted match finds the games that it had sent.
      const jobId = `game-${game}-${hashOf([job, this.eligibility.fingerprintOf(job.agent)])}`;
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
      // Redis may have lost what the job was to be, and left a worker only its id.
      const intact = job && jobSchema.safeParse(job.data).success;
      const verdict = intact ? (job.failedReason ?? this.verify(job.returnvalue, entry)) : undefined;
      if (typeof verdict === "object") {
        this.schedule.record(entry.game, verdict);
        this.left--;
      }
      await queue.remove(id);
      if (typeof verdict !== "object") this.retry(entry.game, verdict);
    };
    await Promise.all((await queue.getRanges(["completed", "failed"], 0, -1)).map(take));
  }

  /**
   * Plays a worker's replay again. Returns what is wrong, unless it is a true game of what was asked.
   * An error of the worker's machine is no mark against the game, and gives undefined.
   */
  private verify(data: unknown, { game, identity }: SentGame): Played | string | undefined {
    const answer = answerSchema.safeParse(data).data;
    if (!answer) return "The answer is not a replay.";
    this.eligibility.note(this.schedule.entrantOf(game).label, answer);
    if ("error" in answer) return undefined;
    const opened = readReplay(answer.replay, this.worlds);
    if (!opened.ok) return opened.problems[0].message;
    if (identityOf(opened.replay) !== identity) return "The replay is of another game.";
    return playedFrom(opened.replay);
  }

  /** @param error Absent where the job has only gone missing. */
  private retry(game: number, error: string | undefined): void {
    this.putBack(game);
    if (error === undefined) return;
    const attempts = (this.attempts.get(game) ?? 0) + 1;
    this.attempts.set(game, attempts);
    if (attempts < MOST_ATTEMPTS) return;
    const { label } = this.schedule.entrantOf(game);
    throw new UserError(`The workers failed ${attempts} times to play a game of ${label}: ${quoted(error, 500)}`);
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
    return lists.reduce((earliest, games) => (next(games) < next(earliest) ? games : earliest), undefined)?.pop();
  }
}
