import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Rules, rulesByWorld } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import { ORIENTATIONS } from "../../core/grid/orientation.js";
import type { Comparison } from "../../core/results/comparison.js";
import { compareNames } from "../../core/results/match.js";
import type { Scoreboard } from "../../core/results/standings.js";
import { counted, grouped, listed, quoted } from "../../core/text/text.js";
import { beforeExit } from "../../system/exit.js";
import { writeAtomically } from "../../system/output-file.js";
import { attempt, UserError, withUserSettings } from "../../system/user-error.js";
import { resolveEntrants } from "../agents/entrant.js";
import type { Limits } from "../agents/limits.js";
import { AgentVersion } from "../agents/version.js";
import type { Schedule } from "../job.js";
import { playInPool } from "../pool.js";
import { compareWithPrevious } from "./compare.js";
import { summaryLines, writeOutputs } from "./exports.js";
import { readLineup, readMatch } from "./folder.js";
import { RESULTS, SET_ASIDE, SUMMARY } from "./format.js";
import { History } from "./history.js";
import { findMaps } from "./map-files.js";
import { checkAgent, type Entries, lineupOf, openStore, scheduleOf } from "./schedule.js";
import { MatchStore, type ResumeCounts } from "./store.js";

export interface MatchRequest {
  readonly worlds: readonly World[];
  /** Map files, or folders of them. */
  readonly maps: readonly string[];
  /** The world of every map. By default each file says. */
  readonly world?: World;
  /** As `--agent` takes them. */
  readonly agents: readonly string[];
  /** Whether to keep, on the user's word, the stored games of agents that may have changed unseen. */
  readonly resume?: boolean;
  /** The labels of agents to play again in any case. */
  readonly again?: readonly string[];
  /** The match's folder. */
  readonly out: string;
  readonly seeds: readonly number[];
  /** Whether to play each map in all its turns and mirror images. */
  readonly orientations?: boolean;
  /** As they were typed. */
  readonly rules?: Rules;
  readonly limits: Limits;
  /** Whether to run outside agents in the sandbox. By default only a folder of plug-ins does. */
  readonly sandbox?: boolean;
  /** What it must hide beside the maps, the results and other agents. */
  readonly hide?: readonly string[];
  /** Whether replays are to keep the agents' standard error. */
  readonly log?: boolean;
  readonly jobs: number;
  /** The address of a Redis, to have workers play the games. */
  readonly queue?: string;
  /** Whether to write each game's official output file too. */
  readonly outputs?: boolean;
  /** Whether the caller writes summary.csv. */
  readonly ownSummary?: boolean;
}

/** Is told how a match is getting on. */
export interface MatchProgress {
  tell(message: string): void;
  start?(done: number, total: number): void;
  /** One more game has been played. */
  advance?(): void;
  stop?(): void;
}

export interface MatchResult {
  readonly scoreboard: Scoreboard;
  /** For each agent that has played in this run, how it compares with its previous version, if it has one. */
  readonly changes: readonly (Comparison & { readonly agent: string })[];
}

/** What plays the games: this machine's pool, or a queue's workers. */
interface Executor {
  play(schedule: Schedule, agents: readonly AgentVersion[]): Promise<void>;
  close?(): void;
}

/** After this long, a match says how to keep its games. */
const LONG_MS = 30_000;
const MOST_TOLD_IN_FULL = 3;

/** Plays the games that a match's folder lacks. Throws a `UserError` if it cannot finish, and keeps what was played. */
export async function runMatch(request: MatchRequest, progress: MatchProgress): Promise<MatchResult> {
  const { worlds, out } = request;
  const tell = (message: string): void => progress.tell(message);
  const executor = await openExecutor(request, tell);
  let unlock: (() => void) | undefined;
  try {
    const entries = await entriesOf(request, tell);
    unlock = await MatchStore.lock(out);
    retireOutdated(request, entries.agents, tell);
    const store = openStore(out, entries);
    const summary = request.ownSummary ? undefined : join(out, SUMMARY);
    if (summary) attempt(`write in ${out}`, () => rmSync(summary, { force: true }));
    const schedule = scheduleOf(store, entries, () => progress.advance?.());
    const { scoreboard, resumeCounts } = store;
    for (const message of resumeMessages(resumeCounts, schedule.games.length)) tell(message);

    const playing = new Set(schedule.games.map((game) => schedule.entrantOf(game)));
    const players = entries.agents.filter(({ entrant }) => playing.has(entrant));
    if (players.length > 0) {
      const callOff = adviseResume(request.resume ? [] : players.filter(({ inputs }) => !inputs), tell);
      progress.start?.(resumeCounts.kept, resumeCounts.kept + schedule.games.length);
      await executor.play(schedule, players).finally(() => {
        progress.stop?.();
        callOff();
      });
    }
    for (const version of players) checkAgent(out, version, true);
    store.sort();
    for (const { entrant } of entries.agents) new History(out, entrant.label).settle();
    if (summary) writeAtomically(summary, summaryLines(scoreboard));

    for (const message of failureMessages(out)) tell(message);
    if (request.outputs) await writeOutputs(out, worlds, tell);
    const changes = entries.agents.flatMap(({ entrant }, agent) => {
      const comparison = playing.has(entrant) && compareWithPrevious(out, scoreboard, agent);
      return comparison ? { agent: entrant.label, ...comparison } : [];
    });
    return { scoreboard, changes };
  } finally {
    unlock?.();
    executor.close?.();
  }
}

/** Finds the maps and the agents. Whatever is wrong with the request is refused here, before the folder is touched. */
async function entriesOf(request: MatchRequest, tell: MatchProgress["tell"]): Promise<Entries> {
  const { worlds, seeds, limits, sandbox, log } = request;
  const maps = findMaps(request.maps, { worlds, world: request.world, tell });
  if (maps.length === 0) throw new UserError("There is no valid map to play. `fogwalk generate` writes some.");
  const inPlay = worlds.filter(({ name }) => maps.some(({ world }) => world === name));
  const rules = withUserSettings(() => rulesByWorld(inPlay, request.rules));
  const hide = [request.out, ...request.maps, ...maps.map(({ path }) => path), ...(request.hide ?? [])];
  const entrants = await resolveEntrants(request.agents, inPlay, { sandbox, hide });
  entrants.sort((a, b) => compareNames(a.label, b.label));
  const stranger = request.again?.find((asked) => !entrants.some(({ label }) => sameLabel(label, asked)));
  if (stranger !== undefined) {
    const labels = listed(entrants.map(({ label }) => quoted(label)));
    throw new UserError(`--again names ${quoted(stranger)}, but the agents are ${labels}.`);
  }
  const agents = entrants.map((entrant) => new AgentVersion(entrant));
  const orientations = request.orientations ? ORIENTATIONS : undefined;
  const entries = { worlds, agents, maps, seeds, orientations, rules, limits, log };
  lineupOf(entries);
  return entries;
}

const sameLabel = (a: string, b: string): boolean => a.normalize() === b.normalize();

/** A stored game stands only where all that decided it is known to be the same, or the user says so. */
function retireOutdated(request: MatchRequest, agents: readonly AgentVersion[], tell: MatchProgress["tell"]): void {
  const last = readLineup(request.out);
  const reasons = new Map<string, string[]>();
  for (const version of agents) {
    const { label } = version.entrant;
    const history = new History(request.out, label);
    const reason = history.hasGames && whyAgain(request, version, history);
    const before = last?.agents.find((agent) => agent.label === label);
    if (reason) {
      reasons.set(reason, [...(reasons.get(reason) ?? []), label]);
      history.retire();
    } else if (history.hasGames && !version.inputs && before && before.fingerprint !== version.fingerprint)
      tell(
        `${label} keeps its stored games, as --resume asks, though its command or a file that it names may have changed.`,
      );
    history.inputs = version.inputs;
  }
  for (const [reason, labels] of reasons)
    tell(`${listed(labels)} ${labels.length === 1 ? "plays" : "play"} again: ${reason}.`);
}

function whyAgain(
  { again, resume }: MatchRequest,
  { entrant, inputs }: AgentVersion,
  history: History,
): string | false {
  if (again?.some((label) => sameLabel(label, entrant.label))) return "--again asks for it";
  if (inputs && inputs === history.inputs) return false;
  if (entrant.kind === "built-in") return "the stored games are not from this build of fogwalk";
  if (inputs) return "the sandbox did not show the same files and programs for the stored games";
  if (resume) return false;
  return entrant.sandbox
    ? "the sandbox shows too many files to check for changes"
    : "an agent outside the sandbox may have changed since the last run";
}

/** Has a run that is long or interrupted say how to keep these agents' games. Returns what calls that off. */
function adviseResume(agents: readonly AgentVersion[], tell: MatchProgress["tell"]): () => void {
  if (agents.length === 0) return () => {};
  const labels = listed(agents.map(({ entrant }) => entrant.label));
  const advise = (): void =>
    tell(`The next run plays ${labels} again from the start. If you change nothing, add --resume to keep these games.`);
  const timer = setTimeout(advise, LONG_MS);
  const callOff = beforeExit(advise);
  return () => {
    clearTimeout(timer);
    callOff();
  };
}

function* resumeMessages({ kept, outdated, setAside, damaged }: ResumeCounts, toPlay: number): Generator<string> {
  if (damaged > 0) yield `Dropped ${counted(damaged, "damaged line")} of the results.`;
  if (outdated > 0)
    yield `${counted(outdated, "result is", "results are")} out of date: the rules or limits changed, or the replay is gone or damaged.`;
  if (setAside > 0)
    yield `Moved ${counted(setAside, "result")} to ${SET_ASIDE}: the agent, map or seed is no longer in the match.`;
  yield `${counted(toPlay, "game")} to play${kept > 0 ? `, and ${grouped(kept)} played already` : ""}.`;
}

/** Each agent's first failure: a student sees the whole message, and an instructor a line for each. */
function* failureMessages(folder: string): Generator<string> {
  const firsts = new Map<string, string[]>();
  for (const [, { agent, map, failure }] of readMatch(folder).results()) {
    if (failure && !firsts.has(agent))
      firsts.set(agent, `${agent} failed on ${map} (${failure.kind}). ${failure.message}`.split("\n"));
  }
  for (const [headline, ...evidence] of firsts.values()) {
    yield headline;
    if (firsts.size <= MOST_TOLD_IN_FULL) for (const line of evidence) yield `  ${line}`;
  }
  if (firsts.size > 0) yield `Every failure's whole message is in ${join(folder, RESULTS)}.`;
}

async function openExecutor({ queue, jobs, worlds }: MatchRequest, tell: MatchProgress["tell"]): Promise<Executor> {
  if (queue === undefined) return { play: (schedule) => playInPool(schedule, jobs) };
  // The queue's packages are slow to load.
  const { connect } = await import("../queue/connection.js");
  const { Dispatcher } = await import("../queue/dispatcher.js");
  const connection = await connect(queue, tell);
  return {
    play: (schedule, agents) => new Dispatcher(connection, schedule, agents, worlds, tell).run(),
    close: () => connection.redis.disconnect(),
  };
}
