import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { PageWorld } from "../core/contract/controls.js";
import { type Rules, rulesByWorld } from "../core/contract/rules.js";
import { deriveSeed } from "../core/grid/random.js";
import { listed, quoted, visible } from "../core/text/text.js";
import { readBytes } from "../system/read.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { MapFile } from "../web/edit/map-file.js";
import { type OpenMap, openMap, Unopenable, userFile, worldOfMap } from "../web/files/open-files.js";
import { openPageFile, writePage } from "./write.js";

/** Runs the page's own opening of files, whose refusals, like those of bad rules, are the user's to mend. */
export function withUserFiles<Value>(open: () => Value): Value {
  try {
    return withUserSettings(open);
  } catch (error) {
    throw error instanceof Unopenable ? new UserError(error.message.replace(/[^\n]+/g, visible)) : error;
  }
}

/** Stands for a file's path, which a page that is passed on should not show. */
export const originOf = (path: string): number => deriveSeed(0, resolve(path));

function find(subject: string | undefined, worlds: readonly PageWorld[]): Partial<OpenMap> {
  const world = worlds.find(({ name }) => name === subject);
  if (world || subject === undefined) return { world };
  if (existsSync(subject)) {
    const file = userFile(basename(subject), readBytes(subject), originOf(subject));
    return { world: withUserFiles(() => worldOfMap(file, worlds)), file };
  }
  const names = listed(worlds.map(({ name }) => name));
  throw new UserError(`There is no file or world ${quoted(subject, 200)}. The worlds are ${names}.`);
}

/**
 * Returns the warnings about a map that is to be played. The editor shows its own.
 * @param subject A map's path, or a world's name. Without it, the person chooses on the page.
 */
export function writeMapPage(
  mode: "play" | "edit",
  subject: string | undefined,
  out: string,
  worlds: readonly PageWorld[],
  rules: Rules,
): readonly string[] {
  const { world, file } = find(subject, worlds);
  if (mode === "edit" && world) withUserFiles(() => new MapFile(world, file));
  const warnings = mode === "play" && file ? withUserFiles(() => openMap(file, worlds)).warnings : undefined;
  const byWorld = withUserSettings(() => rulesByWorld(world ? [world] : worlds, rules));
  writePage(openPageFile(out), { content: { show: "map", mode, world: world?.name, file }, rules: byWorld });
  return warnings ?? [];
}
