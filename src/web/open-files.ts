import { worldOfFile } from "../core/contract/lookup.js";
import { printReplay } from "../core/contract/replay.js";
import { changedRules, describeRules, type Rules, sameRules } from "../core/contract/rules.js";
import type { World } from "../core/contract/world.js";
import { type OpenReplay, readReplay } from "../core/play/replay-reader.js";
import { describeProblem } from "../core/text/problem.js";
import { listed } from "../core/text/text.js";
import type { UserFile } from "./page-data.js";

export interface Showing {
  readonly title: string;
  /** One game, or two on the same map. */
  readonly games: readonly OpenReplay[];
  /** What is false in an output file. */
  readonly notes: readonly string[];
}

export type OpenedFiles =
  | ({ readonly ok: true } & Showing)
  /** `incomplete` where the files could be shown if another came with them. */
  | { readonly ok: false; readonly message: string; readonly incomplete?: boolean };

const refused = (message: string, incomplete = false): OpenedFiles => ({ ok: false, message, incomplete });
const isReplay = ({ name, text }: UserFile): boolean => /^\s*\{\s*"/.test(text) || /\.json$/i.test(name);

/**
 * The games in some replays, or in a map and its output files, given in any order.
 * @param rules For output files, which do not say theirs. A bad one throws a `RangeError`, and nothing else throws.
 */
export function openFiles(files: readonly UserFile[], worlds: readonly World[], rules: Rules = {}): OpenedFiles {
  const others = files.filter((file) => !isReplay(file));
  // Keys come before extensions, because a house's report is named after the house.
  const mapFile =
    others.find(({ text }) => worlds.some((world) => world.recognises(text))) ??
    others.find(({ name, text }) => others.length > 1 && worldOfFile(worlds, name, text));
  const gameFiles = files.filter((file) => file !== mapFile);
  if (others.length > 0 && !mapFile)
    return refused(`${others[0].name} is not a fogwalk replay. If it is an output file, give its map too.`, true);
  if (gameFiles.length === 0)
    return refused(`${mapFile?.name} is a map. Give an output file with it, or a replay.`, true);
  if (gameFiles.length > 2) return refused("At most two games can be shown side by side.");

  const games: OpenReplay[] = [];
  const notes: string[] = [];
  for (const file of gameFiles) {
    const audited = mapFile && !isReplay(file) ? audit(mapFile, file, worlds, rules) : { text: file.text };
    if ("ok" in audited) return audited;
    const opened = readReplay(audited.text, worlds);
    if (!opened.ok) return refused(describeProblem(file.name, opened.problems[0]));
    const own = opened.replay.rules;
    if (!sameRules(own, changedRules(opened.world, { ...own, ...rules })))
      return refused(`${file.name} was played under ${describeRules(own)}, and is shown under no others.`);
    games.push(opened);
    if (audited.note) notes.push(audited.note);
  }
  const names = listed(gameFiles.map(({ name }) => name));
  if (games.some(({ replay }) => replay.map !== games[0].replay.map))
    return refused(`${names} are games on different maps, so they cannot be shown side by side.`);
  return { ok: true, title: mapFile?.name ?? names, games, notes };
}

function audit(
  mapFile: UserFile,
  output: UserFile,
  worlds: readonly World[],
  rules: Rules,
): { text: string; note?: string } | OpenedFiles {
  const world = worldOfFile(worlds, mapFile.name, mapFile.text) as World;
  const parsed = world.parse(mapFile.text);
  if (!parsed.ok) return refused(describeProblem(mapFile.name, parsed.problems[0]));
  if (world.recognises(output.text)) return refused(`${mapFile.name} and ${output.name} are both maps.`);
  const { replay, finding } = world.audit?.(parsed.map, output.text, { record: output.name, rules }) ?? {};
  if (!replay) return refused(`The ${world.name} has no output files. Give a replay instead.`);
  return { text: printReplay(replay), note: finding && describeProblem(output.name, finding) };
}
