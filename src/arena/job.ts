import { type Ending, printReplay, type Replay } from "../core/contract/replay.js";
import type { Rules } from "../core/contract/rules.js";
import type { World } from "../core/contract/world.js";
import { Referee } from "../core/play/referee.js";
import { messageOf, quoted } from "../core/text/text.js";
import { MachineError, machineErrorOf } from "../system/user-error.js";
import type { Entrant } from "./agents/entrant.js";
import type { Limits } from "./agents/limits.js";
import { GameLog } from "./agents/log.js";
import { playSeries } from "./agents/play.js";

/** One game to play, as plain data that names no file and no command. */
export interface Job {
  readonly world: string;
  /** The text of the map. */
  readonly map: string;
  /** The agent's label. */
  readonly agent: string;
  /** The seed of the world's chance events. */
  readonly seed: number;
  readonly agentSeed: number;
  /** Those that are not standard. */
  readonly rules?: Rules;
  readonly limits: Limits;
  /** Whether only an agent in the sandbox will do. */
  readonly sandbox?: boolean;
  /** Whether the replay is to keep the agent's standard error. */
  readonly log?: boolean;
}

export interface Played {
  readonly ending: Ending;
  /** The text of the replay's file. */
  readonly replay: string;
}

/** The games that a match still needs, for the pool or the queue to play. */
export interface Schedule {
  /** The games' numbers, in rising order. */
  readonly games: readonly number[];
  entrantOf(game: number): Entrant;
  jobOf(game: number): Job;
  /** Call it once for each game. */
  record(game: number, played: Played): void;
}

/** Games of one agent, in one world and under the same limits, for one of its processes to play in a row. */
export interface Task {
  readonly jobs: readonly Job[];
  readonly entrant: Entrant;
}

export interface PlayedSeries {
  /** The task's first games, at least one. A failure ends a series. */
  readonly played: readonly Played[];
  /** False where one of them came out otherwise in a new process. Only the one that began the process is then given. */
  readonly alike: boolean;
}

/** An error with advice is the machine's. */
export type TaskResult = PlayedSeries | { readonly error: string; readonly advice?: string };

export const playedFrom = (replay: Replay): Played => ({ ending: replay.ending, replay: printReplay(replay) });

/** An error is returned, so that the pool can tell it from the death of this process. */
export async function playTask({ jobs, entrant }: Task, worlds: readonly World[]): Promise<TaskResult> {
  try {
    if (jobs[0].sandbox && !entrant.sandbox && entrant.kind !== "built-in")
      throw new MachineError("The match asks for the sandbox.", "Start the worker with --sandbox.");
    const replays = await playJobs(jobs, entrant, worlds);
    // A game may be over before its first turn.
    const [first, ...later] = [...replays.keys()].filter((at) => replays[at].actions || replays[at].ending.failure);
    if (later.length === 0 || entrant.kind === "built-in") return { played: replays.map(playedFrom), alike: true };
    // A second process starts with the game most likely to show what earlier ones left behind: a failure, or else the
    // one with most to do. Then it plays the game that the first process started with.
    const weights = later.map((at) =>
      replays[at].ending.failure ? Infinity : replays[at].ending.steps + workIn(jobs[at], worlds),
    );
    const witness = later[weights.lastIndexOf(Math.max(...weights))];
    const again = await playJobs([jobs[witness], jobs[first]], entrant, worlds);
    const alike = again.every((replay, at) => samePlay(replay, replays[at === 0 ? witness : first]));
    return { played: (alike ? replays.with(witness, again[0]) : replays.slice(0, first + 1)).map(playedFrom), alike };
  } catch (error) {
    const known = machineErrorOf("play a game", error);
    return known ? { error: known.reason, advice: known.advice } : { error: messageOf(error) };
  }
}

/** Remarks, logs and the words of a failure are not play. */
export const samePlay = (a: Replay, b: Replay): boolean =>
  a.actions === b.actions && a.ending.score === b.ending.score && a.ending.failure?.kind === b.ending.failure?.kind;

function refereeOf({ world: name, map, seed, agentSeed, rules, agent }: Job, worlds: readonly World[]): Referee {
  const world = worlds.find((each) => each.name === name);
  if (!world) throw new Error(`There is no world ${quoted(name)}.`);
  const parsed = world.parse(map);
  if (!parsed.ok) throw new Error(`The map is not valid. ${parsed.problems[0].message}`);
  return new Referee(world, parsed.map, { seed, agentSeed, rules, record: agent });
}

/** The baseline's steps, since an agent that an earlier game has confused may give up at once. */
function workIn(job: Job, worlds: readonly World[]): number {
  const referee = refereeOf(job, worlds);
  const turn = referee.attach(referee.world.agents.baseline);
  while (!referee.over) turn();
  return referee.game.steps;
}

async function playJobs(jobs: readonly Job[], entrant: Entrant, worlds: readonly World[]): Promise<Replay[]> {
  const [{ limits, log: keepsLog }] = jobs;
  const referees = jobs.map((job) => refereeOf(job, worlds));
  const log = keepsLog ? new GameLog() : undefined;
  await playSeries(entrant, referees, limits, { log: log?.add });
  const failed = referees.findIndex(({ game }) => game.failure);
  const played = failed < 0 ? referees : referees.slice(0, failed + 1);
  return played.map((referee) => ({ ...(referee.result().replay as Replay), ...log?.forReplay() }));
}
