// What a match's folder keeps of each agent's past: which files it had, and the games of its previous version.
import { existsSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { MAX_AGENT_BYTES, MAX_AGENT_FILES } from "../../core/limits.js";
import type { Lineup } from "../../core/results/match.js";
import { counted, grouped } from "../../core/text/text.js";
import { makeFolder } from "../../system/make-folder.js";
import { readText } from "../../system/read.js";
import { attempt } from "../../system/user-error.js";
import { type AgentVersion, differences } from "./agent-version.js";
import { readResults, replaceFile } from "./folder.js";
import { agentFolder, PREVIOUS, parseJson, previousResultsOf, RESULTS, SET_ASIDE, SUMMARY } from "./format.js";

const recordSchema = z.object({ fingerprint: z.string(), files: z.record(z.string(), z.string()) });

const recordPath = (folder: string, label: string): string => join(folder, "agents", `${agentFolder(label)}.json`);
const replaysOf = (label: string): string => join("replays", agentFolder(label));

/** A file that changed while the agent played gets no digest, so that no state of it can pass for what was played. */
export function writeRecord(folder: string, { entrant, fingerprint, files, changes }: AgentVersion): void {
  const path = recordPath(folder, entrant.label);
  const unsettled = Object.fromEntries([...changes.keys()].map((name) => [name, "changed in play"]));
  makeFolder(dirname(path));
  replaceFile(path, [`${JSON.stringify({ fingerprint, files: { ...files, ...unsettled } }, null, 2)}\n`]);
}

/**
 * Why the games that a folder holds of an agent do not count for this version of it. Undefined if they do.
 * @param last The lineup of the folder's last run.
 */
export function whyOutdated(folder: string, version: AgentVersion, last: Lineup | undefined): string | undefined {
  const { entrant, fingerprint } = version;
  const path = recordPath(folder, entrant.label);
  const record = existsSync(path) ? recordSchema.safeParse(parseJson(readText(path))).data : undefined;
  const [first, ...others] = record && version.checked ? differences(record.files, version.files) : [];
  if (first) {
    const more = others.length > 0 ? `, and ${counted(others.length, "more file differs", "more files differ")}` : "";
    return `${version.pathOf(first[0])} ${first[1]}${more}`;
  }
  if (!version.checked) {
    const limit = `${grouped(MAX_AGENT_FILES)} files or ${MAX_AGENT_BYTES / 2 ** 30} GiB`;
    return `its folder holds over ${limit}, which is too much to check for changes. Give it a folder of its own`;
  }
  const earlier = [record, last?.agents.find(({ label }) => label === entrant.label)];
  if (earlier.every((agent) => !agent || agent.fingerprint === fingerprint)) return undefined;
  if (entrant.kind === "built-in") return "the code of the built-in agents has changed";
  return record ? "its command, or what it is built from, has changed" : "the folder does not say which files it had";
}

export const hasGames = (folder: string, label: string): boolean => existsSync(join(folder, replaysOf(label)));

/**
 * Takes an agent's replays away, so that none of its results stands. Its games become the previous version's, unless
 * they are the first few of a match that was cut short, and would displace more.
 */
export function retire(folder: string, label: string): void {
  const resultsPath = join(folder, previousResultsOf(label));
  const games = countOf(linesOf(folder, label));
  if (games === 0 || (!existsSync(join(folder, SUMMARY)) && games < countOf(readResults(resultsPath)))) {
    discard(folder, label);
    return;
  }
  const replays = join(folder, PREVIOUS, replaysOf(label));
  makeFolder(dirname(replays));
  attempt(`write in ${folder}`, () => rmSync(replays, { recursive: true, force: true }));
  replaceFile(resultsPath, linesOf(folder, label));
  // Last, so that a match which is killed before this does it all again.
  attempt(`write in ${folder}`, () => renameSync(join(folder, replaysOf(label)), replays));
}

/** Removes an agent's replays, so that none of its results stands. */
export function discard(folder: string, label: string): void {
  attempt(`write in ${folder}`, () => rmSync(join(folder, replaysOf(label)), { recursive: true, force: true }));
}

function* linesOf(folder: string, label: string): Generator<string> {
  for (const name of [SET_ASIDE, RESULTS]) {
    for (const line of readResults(join(folder, name), label))
      if (line?.agent === label && existsSync(join(folder, line.replay))) yield `${JSON.stringify(line)}\n`;
  }
}

function countOf(items: Iterable<unknown>): number {
  let count = 0;
  for (const _ of items) count++;
  return count;
}
