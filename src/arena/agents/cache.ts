import { randomUUID } from "node:crypto";
import { readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import envPaths from "env-paths";
import { messageOf } from "../../core/text/text.js";
import { hashOfFile } from "../../system/hash.js";
import { makeFolder } from "../../system/make-folder.js";
import { causeOf, MachineError } from "../../system/user-error.js";

export const CACHE_CURE = "Run the command again, or set FOGWALK_CACHE to a folder whose files can be written and run.";

export const cacheFolder = (): string =>
  resolve(process.env.FOGWALK_CACHE || envPaths("fogwalk", { suffix: "" }).cache);

/** A file's name ends in the digest of its content, which shows any damage. */
export const isIntact = (path: string): boolean => basename(path, extname(path)).endsWith(`-${hashOfFile(path)}`);

/** Only a program has no extension. */
const hasItsMode = (path: string): boolean => extname(path) !== "" || (statSync(path).mode & 0o100) !== 0;

/**
 * The path of a file in the user's cache folder, made if it is not there or is damaged. Its name must change with what
 * it is made from. It is made under another name and then moved, so processes that race each see a whole file.
 */
export async function cached(name: string, make: (temporary: string) => Promise<void> | void): Promise<string> {
  const folder = cacheFolder();
  const extension = extname(name);
  const prefix = `${basename(name, extension)}-`;
  const temporary = join(folder, `${randomUUID()}${extension}`);
  try {
    makeFolder(folder, 0o700);
  } catch (error) {
    throw new MachineError(messageOf(error), "FOGWALK_CACHE names another cache folder.");
  }
  try {
    const copies = readdirSync(folder).flatMap((entry) => (entry.startsWith(prefix) ? join(folder, entry) : []));
    const found = copies.find((path) => isIntact(path) && hasItsMode(path));
    if (found) return found;
    try {
      await make(temporary);
      const path = join(folder, `${prefix}${hashOfFile(temporary)}${extension}`);
      renameSync(temporary, path);
      return path;
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new MachineError(
      `Cannot write to the cache folder ${folder}: ${causeOf(error)}.`,
      "FOGWALK_CACHE names another.",
    );
  }
}
