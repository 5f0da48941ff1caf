import { readdirSync, statSync } from "node:fs";
import which from "which";
import { Hash, hashOf, hashOfFile } from "../../system/hash.js";
import { packagePath } from "../../system/installation.js";
import type { Suite } from "../suite.js";
import { filesNamedIn, TOOLS } from "./build.js";
import type { Submission } from "./download.js";
import type { Settings } from "./grade-submission.js";
import { Quota, rejectionFor } from "./unpack.js";

/** Changes with the options, the cases, the files that staff's commands name, the build tools, and fogwalk itself. */
export function settingsFingerprint({ world, options, cases }: Suite, settings: Settings): string {
  const hash = new Hash();
  for (const { id, outOf, hidden, test } of cases) {
    const files = Object.entries(test.files);
    hash.add(JSON.stringify([id, outOf, hidden, files.map(([name, { length }]) => [name, length])]));
    for (const [, content] of files) hash.add(content);
  }
  const named = filesNamedIn([...settings.command, settings.build ?? ""]);
  // The command's file names each of its parts by a hash of that part.
  const own = [
    packagePath("dist", "cli.cjs"),
    ...readdirSync(packagePath("hosts")).map((name) => packagePath("hosts", name)),
  ];
  const tools = Object.keys(TOOLS).map((tool) => {
    const path = which.sync(tool, { nothrow: true });
    return path && [statSync(path).size, statSync(path).mtimeMs];
  });
  const { format, report, rules, pluginProgram } = options;
  const digests = [...own, ...named].map((path) => hashOfFile(path));
  return hashOf([world.name, format, report, rules, pluginProgram, settings, hash.digest(), digests, tools]);
}

/** Of its names and bytes, and not of its times, which each new download changes. */
export async function submissionFingerprint(submission: Submission): Promise<string> {
  const hash = new Hash().add(JSON.stringify(submission.notes));
  const quota = new Quota();
  try {
    for await (const piece of submission.contents()) {
      quota.count(piece);
      hash.add(piece instanceof Uint8Array ? piece : JSON.stringify(piece));
    }
  } catch (error) {
    hash.add(rejectionFor("", error).message);
  }
  return hash.digest();
}
