// Compiles C++: agents that speak the protocol, and the hosts that load course plug-ins.
import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { World } from "../../core/contract/world.js";
import { listed, quoted } from "../../core/text/text.js";
import { walk } from "../../system/files.js";
import { hashOf, hashOfFile } from "../../system/hash.js";
import { packagePath } from "../../system/installation.js";
import { withTemporaryFolder } from "../../system/leftovers.js";
import { checkMachine, oomKills } from "../../system/machine.js";
import { type Run, runToEnd } from "../../system/run-to-end.js";
import type { Sandbox } from "../../system/sandbox/mounts.js";
import { ADVICE, CannotStart, MachineError, UserError } from "../../system/user-error.js";
import { cached } from "./cache.js";
import { doesNotCompile } from "./failures.js";
import type { Runnable } from "./spec.js";

/** What compiling or bundling one agent may use. */
export const BUILD_LIMITS = { seconds: 300, memory: 4096 };
const CURE = "Install g++ or clang++, or set CXX to a compiler's path.";
const EXTENSION = process.platform === "win32" ? ".exe" : "";
/** Any compiler that works takes this. */
const SOUND_SOURCE = "#include <iostream>\nint main() { std::cout << 1; }\n";
/** `-rdynamic` lets a plug-in find the registration functions that the host defines. */
const HOST_FLAGS = ["-O1", "-rdynamic", "-pthread", "-ldl"];

const compilerName = (): string => process.env.CXX || "c++";

/** The compiler has refused a source. */
class CompileError extends UserError {
  constructor(
    source: string,
    readonly log: string,
  ) {
    super(`${compilerName()} could not compile ${source}:\n${log}`);
  }
}

/** Why a build has failed. */
export function logOf({ timedOut, outOfMemory, stderr }: Run): string {
  if (outOfMemory) return `Building it took more than ${BUILD_LIMITS.memory} MiB.`;
  return timedOut ? `Building it took more than ${BUILD_LIMITS.seconds} s.` : String(stderr).trimEnd();
}

export async function compileAgent(path: string, sandbox?: Sandbox, debug = false): Promise<Runnable> {
  // The compiler would take these for an option, or a file of options.
  const source = /^[-@]/.test(path) ? `./${path}` : path;
  const flags = [debug ? "-g" : "-O2", "-pthread"];
  try {
    // Only the preprocessor knows all that a source includes.
    const version = await compile(source, [...flags, "-E"], sandbox, hashOfFile);
    return { kind: "c++", path, program: await compiled("agent", source, flags, version, sandbox), fingerprint: "c++" };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    // The other lines quote the source, or name the compiler's temporary files.
    const errors = error.log.match(/.*error: .*|undefined reference .*/g) ?? error.log.split("\n");
    return { kind: "broken", path, failure: doesNotCompile(errors), fingerprint: "broken" };
  }
}

/** The programs that load plug-ins, by world. */
export async function hostsFor(worlds: readonly World[]): Promise<Record<string, string>> {
  if (process.platform === "win32") throw new UserError("Course plug-ins (.so) do not load on Windows. Use WSL.");
  const sourceOf = (name: string): string => packagePath("hosts", `${name}.cpp`);
  const names = worlds.map(({ name }) => name);
  const hosted = names.filter((name) => existsSync(sourceOf(name)));
  if (hosted.length === 0) throw new UserError(`Course plug-ins (.so) cannot play ${listed(names, "or")}.`);
  const version = [...walk(packagePath("hosts"))].map(({ path }) => hashOfFile(path));
  const hostOf = async (name: string) => [name, await compiled(`${name}-host`, sourceOf(name), HOST_FLAGS, version)];
  return Object.fromEntries(await Promise.all(hosted.map(hostOf)));
}

/** The path of a program in the cache. It is compiled again whenever `version` is new. */
function compiled(name: string, source: string, flags: string[], version: unknown, sandbox?: Sandbox): Promise<string> {
  const build = hashOf([version, compilerName(), flags, process.platform, process.arch, Boolean(sandbox)]);
  return cached(`${name}-${build}${EXTENSION}`, (destination) =>
    compile(source, flags, sandbox, (program) => copyFileSync(program, destination)),
  );
}

/** Lends what the compiler has made. Throws a `CompileError` or a `MachineError`. */
function compile<Value>(
  source: string,
  flags: readonly string[],
  sandbox: Sandbox | undefined,
  use: (output: string) => Value,
): Promise<Value> {
  const compiler = compilerName();
  return withTemporaryFolder(async (folder) => {
    const output = join(folder, `program${EXTENSION}`);
    const options = { ...BUILD_LIMITS, env: { TMPDIR: folder }, sandbox: sandbox && { ...sandbox, write: [folder] } };
    const runOn = (path: string): Promise<Run> =>
      runToEnd([compiler, "-std=c++17", path, "-o", output, ...flags], options).catch((error: unknown) => {
        if (!(error instanceof CannotStart)) throw error;
        const need = "Course plug-ins and .cpp agents need a C++ compiler";
        throw new MachineError(`${need}, and ${quoted(compiler)} cannot be started: ${error.message}.`, CURE);
      });

    const kills = oomKills();
    const run = await runOn(source);
    if (run.status === 0) return use(output);
    // The source is to blame only if the machine has room, and the compiler takes another.
    checkMachine(folder);
    if (oomKills() > kills) throw new MachineError("The system ran out of memory while compiling.", ADVICE.ENOMEM);
    writeFileSync(join(folder, "sound.cpp"), SOUND_SOURCE);
    const control = await runOn(join(folder, "sound.cpp"));
    if (control.status === 0) throw new CompileError(source, logOf(run));
    throw new MachineError(`${quoted(compiler)} cannot compile even a trivial program:\n${logOf(control)}\n`, CURE);
  });
}
