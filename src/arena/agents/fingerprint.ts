import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { causeOf } from "../../system/user-error.js";
import { sourcesOf } from "./sources.js";

/** A short name for some JSON data, which changes when any of it does. */
export const fingerprintOf = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);

/** A file that cannot be read is known by the reason, since it fails only the agent that needs it. */
export async function fileDigest(path: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk);
  } catch (error) {
    return causeOf(error);
  }
  return hash.digest("hex");
}

/** Of the files that these words name, and all that those import. */
export async function sourceDigests(words: readonly string[]): Promise<string[]> {
  const digests: string[] = [];
  for (const path of sourcesOf(words)) digests.push(await fileDigest(path));
  return digests;
}
