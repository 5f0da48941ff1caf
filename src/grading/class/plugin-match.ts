import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DEFAULT_LIMITS } from "../../arena/agents/limits.js";
import { readMatch } from "../../arena/match/folder.js";
import { type MatchProgress, type MatchRequest, runMatch } from "../../arena/match/run-match.js";
import { strongestAgent } from "../../core/contract/world.js";
import type { Standing } from "../../core/results/standings.js";
import { makeFolder } from "../../system/make-folder.js";
import { attempt } from "../../system/user-error.js";
import { Suite } from "../suite.js";
import type { ClassFolder } from "./class-folder.js";
import type { Settings } from "./grade-submission.js";
import type { Row } from "./row.js";

export const MATCH_FOLDER = "match";

export interface PluginStanding extends Pick<Standing, "rank" | "ratio"> {
  readonly plugin: string;
  /** Why it failed a game on a map that is not hidden, if it did. */
  readonly failure?: string;
}

export interface PluginMatch {
  /** How many played, with the champion. */
  readonly entrants: number;
  readonly folder: string;
  /** By the student's key, the best first. */
  readonly standings: ReadonlyMap<string, readonly PluginStanding[]>;
}

/** Plays all the plug-ins and the champion. Undefined where the builds made none. */
export async function playPlugins(
  rows: readonly Row[],
  suite: Suite,
  folder: ClassFolder,
  { memory, ...how }: Pick<Settings, "memory"> & Pick<MatchRequest, "jobs" | "sandbox" | "hide">,
  progress: MatchProgress,
): Promise<PluginMatch | undefined> {
  const entries = new Map(
    rows.flatMap(({ student, plugins }) =>
      plugins.map((plugin, index) => {
        const name = plugin.replace(/\.so$/, "");
        const label = `${student.key}.${/^[a-z_][\w.-]{0,60}$/i.test(name) ? name : index + 1}`;
        return [label, { key: student.key, plugin, home: resolve(folder.librariesOf(student)) }] as const;
      }),
    ),
  );
  if (entries.size === 0) return undefined;
  const { world, options } = suite;
  const hidden = writeMaps(suite, folder.matchMaps);
  const out = join(folder.path, MATCH_FOLDER);
  const { scoreboard } = await runMatch(
    {
      worlds: [world],
      world,
      maps: [folder.matchMaps],
      agents: [strongestAgent(world), ...[...entries].map(([label, one]) => `${label}=${join(one.home, one.plugin)}`)],
      out,
      seeds: [1],
      rules: options.rules,
      limits: { ...DEFAULT_LIMITS, memory },
      ...how,
    },
    progress,
  );

  const failures = new Map<string, string>();
  for (const [, { agent, map, failure }] of readMatch(out).results()) {
    if (failure && !hidden.has(map) && !failures.has(agent)) failures.set(agent, failure.message);
  }
  const standings = new Map<string, PluginStanding[]>();
  for (const { agent, rank, ratio } of scoreboard.standings().rows) {
    const entry = entries.get(agent);
    if (!entry) continue;
    const { key, plugin, home } = entry;
    const failure = failures.get(agent)?.replaceAll(home, ".");
    standings.set(key, [...(standings.get(key) ?? []), { plugin, rank, ratio, failure }]);
  }
  return { folder: out, entrants: entries.size + 1, standings };
}

/** The suite's maps that measure quality, and staff's own. Returns the names of those that are hidden. */
function writeMaps({ world, options }: Suite, folder: string): Set<string> {
  const { format, maps, rules, hide = [], skip = [] } = options;
  // A plug-in program's cases measure nothing, and --only may have left none that does.
  const { cases } = new Suite(world, { format, maps, rules }, () => {});
  const extension = world.formats[format ?? Object.keys(world.formats)[0]];
  const hidden = new Set<string>();
  attempt(`write in ${folder}`, () => {
    rmSync(folder, { recursive: true, force: true });
    makeFolder(folder);
    for (const { group, test, folder: staffs } of cases) {
      if (!test.measured || (staffs && skip.includes(group))) continue;
      const name = `${group}-${test.name}${test.name.endsWith(extension) ? "" : extension}`;
      writeFileSync(join(folder, name), world.print(test.measured));
      if (hide.includes(group)) hidden.add(name);
    }
  });
  return hidden;
}
