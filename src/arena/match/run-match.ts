import { type Rules, rulesByWorld } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import { ORIENTATIONS } from "../../core/grid/orientation.js";
import type { Comparison } from "../../core/results/comparison.js";
import { compareNames } from "../../core/results/match.js";
import type { Scoreboard } from "../../core/results/standings.js";
import { listed, quoted } from "../../core/text/text.js";
import { UserError, withUserSettings } from "../../system/user-error.js";
import { resolveEntrants } from "../agents/entrant.js";
import type { Limits } from "../agents/limits.js";
import type { Schedule } from "../job.js";
import { playInPool } from "../pool.js";
import { type AgentVersion, versionsOf } from "./agent-version.js";
import { compareWithPrevious } from "./compare.js";
import { writeOutputs } from "./exports.js";
import { discard } from "./history.js";
import { findMaps } from "./map-files.js";
import { failureMessages, resumeMessages, unsettledMessages } from "./messages.js";
import { MatchStore } from "./store.js";
import { type Entries, lineupOf, Tournament } from "./tournament.js";

export interface MatchRequest {
  readonly worlds: readonly World[];
  /** Map files, or folders of them. */
  readonly maps: readonly string[];
  /** The world of every map. By default each file says. */
  readonly world?: World;
  /** As `--agent` takes them. */
  readonly agents: readonly string[];
  /** The labels of agents to play again, whatever their files say. */
  readonly again?: readonly string[];
  /** The match's folder. */
  readonly out: string;
  readonly seeds: readonly number[];
  /** Whether to play each map in all its turns and mirror images. */
  readonly orientations?: boolean;
  /** As they were typed. */
  readonly rules?: Rules;
  readonly limits: Limits;
  /** Whether to run outside agents in the sandbox. */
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

/** Plays the games that a match's folder lacks. Throws a `UserError` if it cannot finish, and keeps what was played. */
export async function runMatch(request: MatchRequest, progress: MatchProgress): Promise<MatchResult> {
  const { worlds, out } = request;
  const tell = (message: string): void => progress.tell(message);
  const executor = await openExecutor(request, tell);
  let unlock: (() => void) | undefined;
  try {
    const entries = await entriesOf(request, tell);
    unlock = await MatchStore.lock(out);
    const tournament = await playSettled(request, entries, executor, progress);
    const scoreboard = tournament.finish();
    const { players } = tournament;
    for (const message of [...failureMessages(out), ...unsettledMessages(players)]) tell(message);
    if (request.outputs) await writeOutputs(out, worlds, tell);
    const changes = scoreboard.lineup.agents.flatMap(({ label }, agent) => {
      const hasPlayed = players.some(({ entrant }) => entrant.label === label);
      const comparison = hasPlayed && compareWithPrevious(out, scoreboard, agent);
      return comparison ? { agent: label, ...comparison } : [];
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
  const labels = entrants.map(({ label }) => label);
  const again = (request.again ?? []).map(
    (asked) => labels.find((label) => label.normalize() === asked.normalize()) ?? asked,
  );
  const stranger = again.find((label) => !labels.includes(label));
  if (stranger !== undefined)
    throw new UserError(
      `--again names ${quoted(stranger)}, but the agents are ${listed(labels.map((label) => quoted(label)))}.`,
    );
  const orientations = request.orientations ? ORIENTATIONS : undefined;
  const entries = {
    worlds,
    agents: versionsOf(entrants, worlds),
    again,
    maps,
    seeds,
    orientations,
    rules,
    limits,
    sandbox,
    log,
  };
  lineupOf(entries);
  return entries;
}

/**
 * Plays the missing games. A file of data that is rewritten meanwhile may be an edit or the agent's own output, and
 * nothing shows which. So that agent starts once more from its files as they then are, and is let finish.
 */
async function playSettled(
  request: MatchRequest,
  entries: Entries,
  executor: Executor,
  progress: MatchProgress,
): Promise<Tournament> {
  const first = await playMissing(request.out, entries, executor, progress);
  // Workers keep to the version with which they started.
  const unsettled = request.queue === undefined ? first.players.filter((version) => version.changed("rewritten")) : [];
  if (unsettled.length === 0) return first;
  for (const version of unsettled) {
    const { label } = version.entrant;
    progress.tell(`${label} plays again: ${version.changed("rewritten")} changed while it played.`);
    discard(request.out, label);
  }
  // A module must be bundled again.
  const fresh = await entriesOf(request, () => {});
  const renewed = (version: AgentVersion, place: number) =>
    unsettled.includes(version) ? fresh.agents[place] : version;
  return playMissing(request.out, { ...entries, agents: entries.agents.map(renewed) }, executor, progress, first);
}

async function playMissing(
  folder: string,
  entries: Entries,
  executor: Executor,
  progress: MatchProgress,
  earlier?: Tournament,
): Promise<Tournament> {
  const tell = (message: string): void => progress.tell(message);
  const tournament = earlier?.reopen(entries) ?? Tournament.open(folder, entries, tell);
  const schedule = tournament.schedule(() => progress.advance?.());
  const { resumeCounts } = tournament;
  if (!earlier) for (const message of resumeMessages(resumeCounts, schedule.games.length)) tell(message);
  if (schedule.games.length === 0) return tournament;
  progress.start?.(resumeCounts.kept, resumeCounts.kept + schedule.games.length);
  await executor.play(schedule, entries.agents).finally(() => progress.stop?.());
  for (const version of tournament.players) tournament.checkFiles(version, true);
  return tournament;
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
