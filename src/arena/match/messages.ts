// What a match tells its user, beside the standings.

import { join } from "node:path";
import { counted, grouped, listed } from "../../core/text/text.js";
import type { AgentVersion } from "./agent-version.js";
import { readMatch } from "./folder.js";
import { RESULTS, SET_ASIDE } from "./format.js";
import type { ResumeCounts } from "./store.js";

const MOST_TOLD_IN_FULL = 3;

export function* resumeMessages(
  { kept, outdated, setAside, damaged }: ResumeCounts,
  toPlay: number,
): Generator<string> {
  if (damaged > 0) yield `Dropped ${counted(damaged, "damaged line")} of the results.`;
  if (outdated > 0)
    yield `${counted(outdated, "result is", "results are")} out of date: the agent, rules or limits changed, or the replay is gone or damaged.`;
  if (setAside > 0)
    yield `Moved ${counted(setAside, "result")} to ${SET_ASIDE}: the agent, map or seed is no longer in the match.`;
  yield `${counted(toPlay, "game")} to play${kept > 0 ? `, and ${grouped(kept)} played already` : ""}.`;
}

/** Of the files that changed while these agents played, which they may have written themselves. */
export function* unsettledMessages(players: readonly AgentVersion[]): Generator<string> {
  const labelsByFile = new Map<string, string[]>();
  for (const version of players) {
    const [name] = version.changes.size > 0 ? version.changes.keys() : version.newFiles();
    if (name === undefined) continue;
    const path = version.pathOf(name);
    labelsByFile.set(path, [...(labelsByFile.get(path) ?? []), version.entrant.label]);
  }
  for (const [path, labels] of labelsByFile) {
    yield `${path} changed while ${listed(labels)} played, so the next run plays those games again. If it is a log, name it *.log, or write it in a folder called logs.`;
  }
}

/** Each agent's first failure: a student sees the whole message, and an instructor a line for each. */
export function* failureMessages(folder: string): Generator<string> {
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
