import { basename } from "node:path";
import type { Rules } from "../core/contract/rules.js";
import type { World } from "../core/contract/world.js";
import { MAX_REPLAY_BYTES } from "../core/limits.js";
import { readText } from "../system/read.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { openFiles } from "../web/open-files.js";
import { openPageFile, writePage } from "./write.js";

/**
 * Writes the page of some replays, or of a map and its output files, once it is sure that they can be shown.
 * Returns what is false in the output files.
 */
export function writeGames(
  paths: readonly string[],
  out: string,
  worlds: readonly World[],
  rules: Rules,
): readonly string[] {
  // Namesakes keep their folders, to be told apart. Otherwise a page that is passed on need not show them.
  const namesakes = new Set(paths.map((path) => basename(path))).size < paths.length;
  const files = paths.map((path) => ({
    name: namesakes ? path : basename(path),
    text: readText(path, MAX_REPLAY_BYTES),
  }));
  const opened = withUserSettings(() => openFiles(files, worlds, rules));
  if (!opened.ok) throw new UserError(opened.message);
  writePage(openPageFile(out), { show: "files", files, rules });
  return opened.notes;
}
