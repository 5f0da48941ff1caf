import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { PageWorld } from "../core/contract/controls.js";
import { changedRules, describeRules, type Rules, rulesByWorld, sameRules } from "../core/contract/rules.js";
import { MAX_MAP_BYTES, MAX_REPLAY_BYTES } from "../core/limits.js";
import { collectGarbageIfLarge } from "../system/garbage.js";
import { withOutputText } from "../system/output-text.js";
import { readBytes, readStart } from "../system/read.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { contentOf, type InputFile, isReplay, openFiles, userFile } from "../web/files/open-files.js";
import { originOf, withUserFiles } from "./map.js";
import { openPageFile, writePage } from "./write.js";

/** A file that is too large to be a map, and is no replay, can only be an output file, and is read in pieces. */
function inputFile(path: string, name: string): InputFile {
  if (existsSync(path) && statSync(path).size > MAX_MAP_BYTES) {
    const start = userFile(name, readStart(path, 1024), originOf(path));
    if (!isReplay(start)) return { ...start, stream: (use) => withOutputText(path, use) };
  }
  return userFile(name, readBytes(path, MAX_REPLAY_BYTES), originOf(path));
}

/**
 * Writes the page of a map, of some replays, or of a map and its output files, once it is sure that they can be shown.
 * Returns the warnings about the map, and the faults of the output files.
 */
export function writeGames(
  paths: readonly string[],
  out: string,
  worlds: readonly PageWorld[],
  rules: Rules,
): readonly string[] {
  // Namesakes keep their folders, to be told apart. Otherwise a page that is passed on need not show them.
  const namesakes = new Set(paths.map((path) => basename(path))).size < paths.length;
  const files = paths.map((path) => inputFile(path, namesakes ? path : basename(path)));
  const opened = withUserFiles(() => openFiles(files, worlds, (world) => changedRules(world, rules)));
  const { world } = "file" in opened ? opened : opened.games[0];
  const byWorld = withUserSettings(() => rulesByWorld([world], rules));
  for (const { name, replay } of "file" in opened ? [] : opened.games) {
    if (!sameRules(replay.rules, changedRules(world, { ...replay.rules, ...rules })))
      throw new UserError(`${name} was played under ${describeRules(replay.rules)}, and is shown under no others.`);
  }
  const content = contentOf(opened, "view");
  for (const { text } of files) collectGarbageIfLarge(text);
  writePage(openPageFile(out), { content, rules: byWorld });
  const faults = "file" in opened ? [] : opened.games.flatMap((game) => game.faults ?? []);
  return [...(opened.warnings ?? []), ...faults.map(({ text }) => text)];
}
