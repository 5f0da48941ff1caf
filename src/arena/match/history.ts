// What a match's folder keeps of each agent's past. An agent that plays again leaves its stored games in `earlier/`.
// Once the match is over, the new games say whether those were of another version.

import { existsSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Replay } from "../../core/contract/replay.js";
import { sameRules } from "../../core/contract/rules.js";
import { MAX_REPLAY_BYTES } from "../../core/limits.js";
import { makeFolder } from "../../system/make-folder.js";
import { writeAtomically } from "../../system/output-file.js";
import { readText } from "../../system/read.js";
import { attempt } from "../../system/user-error.js";
import { samePlay } from "../job.js";
import { readResults } from "./folder.js";
import { agentFolder, PREVIOUS, parseJson, RESULTS, type ResultLine, SET_ASIDE } from "./format.js";

const EARLIER = "earlier";

/** One agent's part of a match's folder, which must be locked. */
export class History {
  private readonly name: string;
  private readonly earlier: string;
  private readonly record: string;

  constructor(
    private readonly folder: string,
    private readonly label: string,
  ) {
    this.name = agentFolder(label);
    this.earlier = join(folder, EARLIER);
    this.record = join(folder, "agents", `${this.name}.json`);
  }

  get hasGames(): boolean {
    return existsSync(this.replaysIn(this.folder));
  }

  /** The hash of all that decided its stored games, where that is known. */
  get inputs(): string | undefined {
    return existsSync(this.record) ? (parseJson(readText(this.record)) as { inputs?: string })?.inputs : undefined;
  }

  set inputs(inputs: string | undefined) {
    if (!inputs) this.remove(this.record);
    else {
      makeFolder(dirname(this.record));
      writeAtomically(this.record, [`${JSON.stringify({ inputs })}\n`]);
    }
  }

  /** Takes its replays away, so that none of its results stands. */
  retire(): void {
    const waiting = this.linesIn(this.earlier, [`${this.name}.jsonl`]);
    // Games that were never compared with those in `earlier/` are of a run that was cut short.
    if (!waiting.some(({ replay }) => existsSync(join(this.folder, replay)))) {
      // A game that came out as an earlier one did is still listed, and stands for it.
      const listed = [...readResults(join(this.earlier, `${this.name}.jsonl`))];
      const generations = new Map(listed.map((line) => [line?.replay, line?.generation]));
      const next = listed.reduce((most, line) => Math.max(most, line?.generation ?? 0), 0) + 1;
      const lines = this.linesIn(this.folder, [SET_ASIDE, RESULTS]).map((line) => ({
        ...line,
        generation: generations.get(line.replay) ?? next,
      }));
      makeFolder(this.replaysIn(this.earlier));
      this.list(this.earlier, [...waiting, ...lines]);
      for (const { replay } of lines) this.move(join(this.folder, replay), join(this.earlier, replay));
    }
    this.remove(this.replaysIn(this.folder));
  }

  /** Call it when the match is over. An earlier game that has not been played again waits until it is. */
  settle(): void {
    const lines = this.linesIn(this.earlier, [`${this.name}.jsonl`]);
    const repeated = new Set(lines.filter(({ replay }) => existsSync(join(this.folder, replay))));
    // Games on other maps may be of the present version already.
    const changed = new Set<ResultLine["generation"]>();
    for (const { generation, replay } of repeated)
      if (!changed.has(generation) && differ(join(this.earlier, replay), join(this.folder, replay)))
        changed.add(generation);
    const hasChanged = changed.size > 0;
    if (hasChanged) {
      const previous = join(this.folder, PREVIOUS);
      makeFolder(dirname(this.replaysIn(previous)));
      this.remove(this.replaysIn(previous));
      this.list(
        previous,
        lines.filter(({ generation }) => changed.has(generation)),
      );
      // Last, so that a match which is killed before this does it all again.
      this.move(this.replaysIn(this.earlier), this.replaysIn(previous));
    }
    if (hasChanged || repeated.size === lines.length) {
      for (const path of [this.replaysIn(this.earlier), join(this.earlier, `${this.name}.jsonl`)]) this.remove(path);
    } else for (const { replay } of repeated) this.remove(join(this.earlier, replay));
  }

  private replaysIn(place: string): string {
    return join(place, "replays", this.name);
  }

  /** Its lines in these files whose replays are there, each once. */
  private linesIn(place: string, files: readonly string[]): ResultLine[] {
    const lines = new Map<string, ResultLine>();
    for (const file of files) {
      for (const line of readResults(join(place, file), this.label))
        if (line?.agent === this.label && existsSync(join(place, line.replay))) lines.set(line.replay, line);
    }
    return [...lines.values()];
  }

  private list(place: string, lines: readonly ResultLine[]): void {
    writeAtomically(
      join(place, `${this.name}.jsonl`),
      lines.map((line) => `${JSON.stringify(line)}\n`),
    );
  }

  private move(from: string, to: string): void {
    attempt(`write in ${this.folder}`, () => renameSync(from, to));
  }

  private remove(path: string): void {
    attempt(`write in ${this.folder}`, () => rmSync(path, { recursive: true, force: true }));
  }
}

/** Whether two replays of one game show other play. */
function differ(...paths: [string, string]): boolean {
  const [a, b] = paths.map((path) => parseJson(readText(path, MAX_REPLAY_BYTES)) as Replay | undefined);
  return Boolean(a?.ending && b?.ending && sameRules(a.rules, b.rules) && !samePlay(a, b));
}
