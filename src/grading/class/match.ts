import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { join as shellLine } from "shlex";
import { summaryLines } from "../../arena/match/exports.js";
import { readMatch } from "../../arena/match/folder.js";
import { SUMMARY } from "../../arena/match/format.js";
import { type MatchProgress, type MatchRequest, runMatch } from "../../arena/match/run-match.js";
import { strongestAgent } from "../../core/contract/world.js";
import type { Standing } from "../../core/results/standings.js";
import { makeFolder } from "../../system/make-folder.js";
import { attempt } from "../../system/user-error.js";
import type { Assignment } from "./assignment.js";
import type { ClassFolder } from "./class-folder.js";
import { KEPT } from "./outcome.js";

export const MATCH_FOLDER = "match";

export interface EntryStanding extends Pick<Standing, "rank" | "ratio"> {
  readonly name: string;
  /** Why it failed a game on a map that is not hidden, if it did. */
  readonly failure?: string;
}

export interface ClassMatch {
  readonly folder: string;
  /** How many played, with the champion. */
  readonly entrants: number;
  /** By the student's key, the best first. */
  readonly standings: ReadonlyMap<string, readonly EntryStanding[]>;
}

/** Plays the champion and all that the students have entered. Undefined where that is nothing. */
export async function playMatch(
  assignment: Assignment,
  folder: ClassFolder,
  how: Pick<MatchRequest, "jobs" | "sandbox" | "hide" | "resume">,
  progress: MatchProgress,
): Promise<ClassMatch | undefined> {
  const entries = new Map(
    [...folder.stored.values()].flatMap(({ student, outcome }) => {
      const kept = folder.keptFor(student);
      return (existsSync(kept) ? outcome.entries : []).map(({ name, words }, index) => {
        const stem = name.replace(/\.so$/, "");
        const label = `${student.key}.${/^[a-z_][\w.-]{0,60}$/i.test(stem) ? stem : index + 1}`;
        const agent = shellLine(words.map((word) => word.replaceAll(KEPT, kept)));
        return [label, { key: student.key, name, kept, agent }] as const;
      });
    }),
  );
  if (entries.size === 0) return undefined;
  const { world } = assignment;
  const { maps, rules, limits } = assignment.match();
  if (maps.length === 0) return undefined;
  attempt(`write in ${folder.matchMaps}`, () => {
    rmSync(folder.matchMaps, { recursive: true, force: true });
    makeFolder(folder.matchMaps);
    for (const { name, text } of maps) writeFileSync(join(folder.matchMaps, name), text);
  });
  const out = join(folder.path, MATCH_FOLDER);
  const agents = [strongestAgent(world), ...[...entries].map(([label, { agent }]) => `${label}=${agent}`)];
  const request = { worlds: [world], world, maps: [folder.matchMaps], agents, out, seeds: [1], rules, limits, ...how };
  const { scoreboard } = await runMatch({ ...request, ownSummary: true }, progress);
  folder.publish(`${MATCH_FOLDER}/${SUMMARY}`, [...summaryLines(scoreboard)].join(""));

  const hidden = new Set(maps.flatMap(({ name, hidden }) => (hidden ? name : [])));
  const failures = new Map<string, string>();
  for (const [, { agent, map, failure }] of readMatch(out).results()) {
    if (failure && !hidden.has(map) && !failures.has(agent)) failures.set(agent, failure.message);
  }
  const standings = new Map<string, EntryStanding[]>();
  for (const { agent, rank, ratio } of scoreboard.standings().rows) {
    const entry = entries.get(agent);
    if (!entry) continue;
    const { key, name, kept } = entry;
    const failure = failures.get(agent)?.replaceAll(kept, ".");
    standings.set(key, [...(standings.get(key) ?? []), { name, rank, ratio, failure }]);
  }
  return { folder: out, entrants: entries.size + 1, standings };
}
