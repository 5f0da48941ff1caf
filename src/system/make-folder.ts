import { existsSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { attempt } from "./user-error.js";

/** Makes a folder and those above it. Throws a `UserError` with the cause. */
export function makeFolder(path: string, mode?: number): void {
  attempt(`make the folder ${path}`, () => {
    try {
      mkdirSync(path, { recursive: true, mode });
    } catch (error) {
      // That call blames a read-only or full disk on a missing file. A plain one on the first missing folder does not.
      let first = resolve(path);
      while (!existsSync(dirname(first)) && dirname(first) !== first) first = dirname(first);
      mkdirSync(first);
      throw error;
    }
  });
}
