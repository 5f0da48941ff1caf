import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quoted } from "../../core/text/text.js";
import { checkMachine, oomKills } from "../../system/machine.js";
import { type Run, runToEnd } from "../../system/run-to-end.js";
import type { Sandbox } from "../../system/sandbox/mounts.js";
import { withTemporaryFolder } from "../../system/temporary-folder.js";
import { CannotStart, CURES, MachineError, UserError } from "../../system/user-error.js";
import { cached } from "./cache.js";
import { fingerprintOf } from "./fingerprint.js";

/** What compiling or bundling one agent may use. */
export const BUILD_LIMITS = { seconds: 300, memory: 4096 };
const CURE = "Install g++ or clang++, or set CXX to a compiler's path.";
const EXTENSION = process.platform === "win32" ? ".exe" : "";
/** Any compiler that works takes this. */
const SOUND_SOURCE = "#include <iostream>\nint main() { std::cout << 1; }\n";

/** The compiler has refused a source. */
export class CompileError extends UserError {
  constructor(
    compiler: string,
    source: string,
    readonly log: string,
  ) {
    super(`${compiler} could not compile ${source}:\n${log}`);
  }
}

/** Why a build has failed. */
export function logOf({ timedOut, outOfMemory, stderr }: Run): string {
  if (outOfMemory) return `Building it took more than ${BUILD_LIMITS.memory} MiB.`;
  return timedOut ? `Building it took more than ${BUILD_LIMITS.seconds} s.` : String(stderr).trimEnd();
}

/**
 * The path of a C++ program in the cache, compiled on first use.
 * @param version Data that changes with the source and all that it includes.
 */
export function compiled(
  name: string,
  source: string,
  flags: readonly string[],
  version: unknown,
  sandbox?: Sandbox,
): Promise<string> {
  const compiler = process.env.CXX || "c++";
  const build = fingerprintOf(version, compiler, flags, process.platform, process.arch, sandbox);
  return cached(`${name}-${build}${EXTENSION}`, (destination) =>
    withTemporaryFolder(async (folder) => {
      const program = join(folder, `program${EXTENSION}`);
      const options = { ...BUILD_LIMITS, env: { TMPDIR: folder }, sandbox: sandbox && { ...sandbox, write: [folder] } };
      const compile = (path: string): Promise<Run> =>
        runToEnd([compiler, "-std=c++17", path, "-o", program, ...flags], options).catch((error: unknown) => {
          if (!(error instanceof CannotStart)) throw error;
          const need = "Course plug-ins and .cpp agents need a C++ compiler";
          throw new MachineError(`${need}, and ${quoted(compiler)} cannot be started: ${error.message}.`, CURE);
        });

      const kills = oomKills();
      const run = await compile(source);
      if (run.status === 0) return copyFileSync(program, destination);
      // The source is to blame only if the machine has room, and the compiler takes another.
      checkMachine(folder);
      if (oomKills() > kills) throw new MachineError("The system ran out of memory while compiling.", CURES.ENOMEM);
      writeFileSync(join(folder, "sound.cpp"), SOUND_SOURCE);
      const control = await compile(join(folder, "sound.cpp"));
      if (control.status === 0) throw new CompileError(compiler, source, logOf(run));
      throw new MachineError(`${quoted(compiler)} cannot compile even a trivial program:\n${logOf(control)}\n`, CURE);
    }),
  );
}
