import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { PageWorld } from "../core/contract/controls.js";
import { type Rules, rulesByWorld } from "../core/contract/rules.js";
import { listed, quoted, visible } from "../core/text/text.js";
import { readText } from "../system/read.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { whyNotEditable } from "../web/edit/limits.js";
import { type OpenMap, openMap, Unopenable } from "../web/files/open-files.js";
import { openPageFile, writePage } from "./write.js";

/** Runs the page's own opening of files, whose refusals, like those of bad rules, are the user's to mend. */
export function withUserFiles<Value>(open: () => Value): Value {
  try {
    return withUserSettings(open);
  } catch (error) {
    throw error instanceof Unopenable ? new UserError(error.message.replace(/[^\n]+/g, visible)) : error;
  }
}

function find(subject: string | undefined, worlds: readonly PageWorld[]): Partial<OpenMap> {
  const world = worlds.find(({ name }) => name === subject);
  if (world || subject === undefined) return { world };
  if (existsSync(subject))
    return withUserFiles(() => openMap({ name: basename(subject), text: readText(subject) }, worlds));
  const names = listed(worlds.map(({ name }) => name));
  throw new UserError(`There is no file or world ${quoted(subject, 200)}. The worlds are ${names}.`);
}

/** @param subject A map's path, or a world's name. Without it, the person chooses on the page. */
export function writeMapPage(
  mode: "play" | "edit",
  subject: string | undefined,
  out: string,
  worlds: readonly PageWorld[],
  rules: Rules,
): void {
  const { world, map, file } = find(subject, worlds);
  const obstacle = mode === "edit" && world && whyNotEditable(world, map);
  if (obstacle) throw new UserError(obstacle);
  const byWorld = withUserSettings(() => rulesByWorld(world ? [world] : worlds, rules));
  writePage(openPageFile(out), { content: { show: "map", mode, world: world?.name, file }, rules: byWorld });
}
