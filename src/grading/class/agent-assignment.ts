import { cpSync, existsSync, lstatSync } from "node:fs";
import { join, resolve } from "node:path";
import { join as shellLine } from "shlex";
import { resolveEntrants } from "../../arena/agents/entrant.js";
import type { Limits } from "../../arena/agents/limits.js";
import { quoted } from "../../core/text/text.js";
import { isFile } from "../../system/files.js";
import { Hash } from "../../system/hash.js";
import { attempt } from "../../system/user-error.js";
import { gradeAgent } from "../agents/grade.js";
import type { AgentSuite } from "../agents/suite.js";
import { type Assignment, tooLarge, totalOf } from "./assignment.js";
import { KEPT } from "./outcome.js";
import { filesUnder } from "./sources.js";
import { leadsInto } from "./unpack.js";

/** Of each group. A match starts a process for every game, so it cannot afford all of grading's. */
const MATCH_MAPS = 200;

export function agentAssignment(suite: AgentSuite, limits: Limits): Assignment {
  const { world, options, cases, groups, hiddenPaths, playRules: rules } = suite;
  const extension = Object.values(world.formats)[0];
  const maps = cases.flatMap(({ group, hidden, test }) =>
    [...new Set(test.maps?.())].map((map, index) => ({
      name: `${group}-${index + 1}${extension}`,
      text: world.print(map),
      hidden: hidden || options.seed !== undefined,
      index,
    })),
  );
  const hash = new Hash().add([world.name, rules, `${options.seed}`, limits]);
  for (const { id, outOf, hidden } of cases) hash.add([id, outOf, hidden]);
  for (const { text } of maps) hash.add([text]);
  return {
    kind: "agents",
    world,
    groups,
    outOf: totalOf(cases),
    hash: hash.digest(),
    hiddenPaths,
    async grade({ command, home }, { root, kept, sandbox, hide, jobs }) {
      if (!command) return { entries: [] };
      const problem = tooLarge(filesUnder(root).map((file) => join(root, file)));
      if (problem) return { entries: [], problem };
      // The match comes after the temporary folder has gone, so the agent plays from a copy.
      const filter = (path: string): boolean =>
        leadsInto(root, path) && !lstatSync(path).isFIFO() && !lstatSync(path).isSocket();
      attempt(`write in ${kept}`, () => cpSync(root, kept, { recursive: true, verbatimSymlinks: true, filter }));
      const words = startedIn(
        join(kept, home),
        command.map((word) => word.replaceAll(root, kept)),
      );
      if (words.length === 1 && !isFile(words[0]))
        return {
          entries: [],
          problem: { status: "cannot-start", message: `The submission has no file ${quoted(command[0])}.` },
        };
      const [entrant] = await resolveEntrants([`agent=${shellLine(words)}`], [world], { sandbox, hide });
      const grade = await gradeAgent(suite, entrant, { limits, jobs });
      const entry = { name: "agent", words: words.map((word) => word.replaceAll(kept, KEPT)) };
      return { grade, entries: grade.neverPlayed ? [] : [entry] };
    },
    match: () => ({ maps: maps.filter(({ index }) => index < MATCH_MAPS), rules, limits }),
  };
}

/** A student's agent finds its data by paths from its own folder. A module is run by our host, and imports its data. */
function startedIn(folder: string, command: readonly string[]): string[] {
  const words = command.map((word) =>
    /[./]/.test(word) && existsSync(resolve(folder, word)) ? resolve(folder, word) : word,
  );
  const isSource = words.length === 1 && /\.([cm]?[jt]s|cpp|cc|so)$/.test(words[0]);
  return isSource || process.platform !== "linux" ? words : ["env", "-C", folder, ...words];
}
