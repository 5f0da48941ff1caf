import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { messageOf } from "../../core/text/text.js";
import { hashOf, hashOfFile } from "../../system/hash.js";
import { packagePath } from "../../system/installation.js";
import { withTemporaryFolder } from "../../system/leftovers.js";
import { checkMachine } from "../../system/machine.js";
import { runToEnd } from "../../system/run-to-end.js";
import type { Sandbox } from "../../system/sandbox/mounts.js";
import { attempt, MachineError, machineErrorOf } from "../../system/user-error.js";
import { type Bundle, bundle } from "./bundle.js";
import { cached } from "./cache.js";
import { BUILD_LIMITS, logOf } from "./compiler.js";
import { doesNotCompile } from "./failures.js";
import type { Runnable } from "./spec.js";

/** Makes one JavaScript file of a module and its imports, so that each game only has to load it. */
export async function bundleModule(path: string, sandbox?: Sandbox): Promise<Runnable> {
  const entry = attempt(`read ${path}`, () => realpathSync(path));
  const built = await (sandbox ? bundleInSandbox(entry, sandbox) : bundleHere(entry)).catch((error: unknown) => {
    const advice = "If the machine has files, processes and memory to spare, install fogwalk again.";
    throw (
      machineErrorOf(`bundle ${path}`, error) ?? new MachineError(`Cannot bundle ${path}: ${messageOf(error)}.`, advice)
    );
  });
  if ("errors" in built) {
    checkMachine();
    const failure = doesNotCompile(built.errors);
    return { kind: "broken", path, failure, fingerprint: "broken" };
  }
  const { text, inputs } = built;
  const digests = inputs.map((input) => hashOfFile(join(dirname(entry), input)));
  const file = await cached(`module-${hashOf(text)}.mjs`, (temporary) => writeFileSync(temporary, text));
  return { kind: "module", path, bundle: file, fingerprint: hashOf(digests) };
}

const bundleHere = async (entry: string): Promise<Bundle> => bundle(await import("esbuild"), entry);

function bundleInSandbox(entry: string, sandbox: Sandbox): Promise<Bundle> {
  return withTemporaryFolder(async (folder) => {
    const program = packagePath("dist", "module-bundler.cjs");
    const esbuild = dirname(createRequire(program).resolve("esbuild/package.json"));
    // esbuild's own program is in a package beside it.
    const read = [...(sandbox.read ?? []), program, esbuild, join(dirname(esbuild), "@esbuild")];
    const output = join(folder, "bundle.json");
    const run = await runToEnd([process.execPath, program, esbuild, entry, output], {
      ...BUILD_LIMITS,
      sandbox: { ...sandbox, read, write: [folder] },
    });
    if (run.timedOut || run.outOfMemory) return { errors: [logOf(run)] };
    if (run.status !== 0) throw new Error(logOf(run));
    return JSON.parse(readFileSync(output, "utf8"));
  });
}
