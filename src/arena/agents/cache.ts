import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { attempt } from "../../system/user-error.js";

/**
 * The path of a file in the user's cache folder, made if it is not there. Its name must change with its content.
 * It is made under another name and then moved, so processes that race each see a whole file.
 */
export async function cached(name: string, make: (draft: string) => Promise<void> | void): Promise<string> {
  const folder = resolve(process.env.FOGWALK_CACHE || envPaths("fogwalk", { suffix: "" }).cache);
  const path = join(folder, name);
  if (existsSync(path)) return path;
  const what = `write to the cache folder ${folder} (FOGWALK_CACHE names another)`;
  attempt(what, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  const draft = join(folder, `${randomUUID()}.${name}`);
  try {
    await attempt(what, () => make(draft));
    attempt(what, () => renameSync(draft, path));
  } finally {
    rmSync(draft, { force: true });
  }
  return path;
}
