import { type Ending, printReplay, type Replay } from "../core/contract/replay.js";
import type { Rules } from "../core/contract/rules.js";
import type { World } from "../core/contract/world.js";
import { Referee } from "../core/play/referee.js";
import { messageOf, quoted } from "../core/text/text.js";
import { MachineError, machineErrorOf } from "../system/user-error.js";
import type { Entrant } from "./agents/entrant.js";
import type { Limits } from "./agents/limits.js";
import { GameLog } from "./agents/log.js";
import { playEntrant } from "./agents/play.js";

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

export interface Task {
  readonly job: Job;
  readonly entrant: Entrant;
}

/** A game that was played, or why it was not. An error with a cure is the machine's. */
export type TaskResult = Played | { readonly error: string; readonly cure?: string };

export const playedFrom = (replay: Replay): Played => ({ ending: replay.ending, replay: printReplay(replay) });

/** Plays one game. An error is returned, so that the pool can tell it from the death of this process. */
export async function playTask({ job, entrant }: Task, worlds: readonly World[]): Promise<TaskResult> {
  try {
    const world = worlds.find(({ name }) => name === job.world);
    if (!world) return { error: `There is no world ${quoted(job.world)}.` };
    const parsed = world.parse(job.map);
    if (!parsed.ok) return { error: `The map is not valid. ${parsed.problems[0].message}` };
    const { seed, agentSeed, rules, agent: record } = job;
    const referee = new Referee(world, parsed.map, { seed, agentSeed, rules, record });
    if (job.sandbox && !entrant.sandbox && entrant.kind !== "built-in")
      throw new MachineError("The match asks for the sandbox.", "Start the worker with --sandbox.");
    const log = job.log ? new GameLog() : undefined;
    await playEntrant(entrant, referee, job.limits, { log: log?.add });
    return playedFrom({ ...(referee.result().replay as Replay), ...log?.forReplay() });
  } catch (error) {
    const fault = machineErrorOf("play a game", error);
    return fault ? { error: fault.reason, cure: fault.cure } : { error: messageOf(error) };
  }
}
