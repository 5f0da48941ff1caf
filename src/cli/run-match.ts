import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { resolveEntrants } from "../arena/agents/entrant.js";
import type { Schedule } from "../arena/job.js";
import { writeOutput } from "../arena/match/exports.js";
import { readMatch } from "../arena/match/folder.js";
import { RESULTS, SET_ASIDE } from "../arena/match/format.js";
import { findMaps } from "../arena/match/map-files.js";
import type { ResumeCounts } from "../arena/match/store.js";
import { Tournament } from "../arena/match/tournament.js";
import { playInPool } from "../arena/pool.js";
import { rulesByWorld } from "../core/contract/rules.js";
import type { World } from "../core/contract/world.js";
import { counted, grouped } from "../core/text/text.js";
import { writeReport } from "../pages/report.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { type ArenaOptions, jobsFrom } from "./arena-options.js";
import { type LimitOptions, limitsFrom } from "./limit-options.js";
import { Progress } from "./progress.js";
import { type RuleOptions, rulesGiven } from "./rule-options.js";
import { standingsJson, standingsText } from "./standings-table.js";
import { say } from "./terminal.js";

export interface MatchOptions extends ArenaOptions, LimitOptions, RuleOptions {
  readonly out: string;
  readonly seeds: number;
  readonly seed: number;
  readonly world?: World;
  readonly outputs?: boolean;
  readonly json?: boolean;
  readonly queue?: string;
}

const MOST_TOLD_IN_FULL = 3;

type Tell = (message: string) => void;

/** Where the games are played. */
interface Venue {
  play(schedule: Schedule): Promise<void>;
  close?(): void;
}

export async function runMatch(paths: string[], options: MatchOptions, worlds: readonly World[]): Promise<void> {
  const progress = new Progress();
  const { tell } = progress;
  const venue = await openVenue(options, worlds, tell);
  let tournament: Tournament | undefined;
  try {
    const maps = findMaps(paths, { worlds, world: options.world, tell });
    if (maps.length === 0) throw new UserError("There is no valid map to play. `fogwalk generate` writes some.");
    const inPlay = worlds.filter(({ name }) => maps.some(({ world }) => world === name));
    const rules = withUserSettings(() => rulesByWorld(inPlay, rulesGiven(options)));
    const entrants = await resolveEntrants(options.agent, inPlay);
    const seeds = Array.from({ length: options.seeds }, (_, round) => options.seed + round);
    tournament = await Tournament.open(options.out, {
      worlds,
      entrants,
      maps,
      seeds,
      rules,
      limits: limitsFrom(options),
    });

    const schedule = tournament.schedule(progress.advance);
    const { resumeCounts } = tournament;
    announce(resumeCounts, schedule.games.length, tell);
    if (schedule.games.length > 0) {
      progress.start(resumeCounts.kept, resumeCounts.kept + schedule.games.length);
      await venue.play(schedule);
      progress.stop();
    }
    const scoreboard = tournament.finish();
    tellFailures(options.out, tell);
    if (options.outputs) await writeOutputs(options.out, worlds, tell);
    try {
      tell(`The results are in ${options.out}, and the report is ${await writeReport(options.out)}`);
    } finally {
      // Last, because a closed pipe ends the command.
      say(options.json ? standingsJson(scoreboard) : standingsText(scoreboard));
    }
  } finally {
    progress.stop();
    tournament?.close();
    venue.close?.();
  }
}

async function openVenue(options: MatchOptions, worlds: readonly World[], tell: Tell): Promise<Venue> {
  if (options.queue === undefined) return { play: (schedule) => playInPool(schedule, jobsFrom(options)) };
  const { connect } = await import("../arena/queue/connection.js");
  const { Dispatcher } = await import("../arena/queue/dispatcher.js");
  const connection = await connect(options.queue, tell);
  return {
    play: (schedule) => new Dispatcher(connection, schedule, worlds, tell).run(),
    close: () => connection.redis.disconnect(),
  };
}

function announce({ kept, outdated, setAside, damaged }: ResumeCounts, toPlay: number, tell: Tell): void {
  if (damaged > 0) tell(`Dropped ${counted(damaged, "damaged line")} of the results.`);
  if (outdated > 0)
    tell(`Dropped ${counted(outdated, "result")} whose agent, rules or limits changed, or whose replay is gone.`);
  if (setAside > 0)
    tell(`Moved ${counted(setAside, "result")} to ${SET_ASIDE}: the agent, map or seed is no longer in the match.`);
  tell(`${counted(toPlay, "game")} to play${kept > 0 ? `, and ${grouped(kept)} played already` : ""}.`);
}

/** Tells of each agent's first failure: a student sees the whole message, and an instructor a line for each. */
function tellFailures(folder: string, tell: Tell): void {
  const firsts = new Map<string, string[]>();
  for (const [, { agent, map, failure }] of readMatch(folder).results()) {
    if (failure && !firsts.has(agent))
      firsts.set(agent, `${agent} failed on ${map} (${failure.kind}). ${failure.message}`.split("\n"));
  }
  for (const [headline, ...evidence] of firsts.values()) {
    tell(headline);
    if (firsts.size <= MOST_TOLD_IN_FULL) for (const line of evidence) tell(`  ${line}`);
  }
  if (firsts.size > 0) tell(`Every failure's whole message is in ${join(folder, RESULTS)}.`);
}

async function writeOutputs(folder: string, worlds: readonly World[], tell: Tell): Promise<void> {
  for (const [, result] of readMatch(folder).results()) {
    const problem = writeOutput(folder, result, worlds);
    if (problem) tell(`No output file: ${problem}`);
    // Ctrl-C is heard only between ticks.
    await setImmediate();
  }
}
