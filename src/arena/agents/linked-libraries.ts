import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { unlessUnreadable } from "./fingerprint.js";

/** The libraries in a plug-in's folder that it may be linked to: those whose names it holds, and so on from them. */
export function linkedLibraries(plugin: string): string[] {
  const folder = resolve(dirname(plugin));
  const names = (unlessUnreadable(() => readdirSync(folder, { withFileTypes: true })) ?? [])
    .filter((entry) => entry.isFile() && /^lib.*\.so(\.\d+)*$/.test(entry.name))
    .map(({ name }) => name)
    .sort();
  if (names.length === 0) return [];
  const found = new Set([resolve(plugin)]);
  for (const path of found) {
    const bytes = unlessUnreadable(() => readFileSync(path));
    for (const name of names) if (bytes?.includes(`\0${name}\0`)) found.add(join(folder, name));
  }
  return [...found].slice(1);
}
