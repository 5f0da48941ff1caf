import { quoted } from "../../core/text/text.js";
import { runToEnd } from "../../system/run-to-end.js";
import { CannotStart } from "../../system/supervisor.js";
import { UserError } from "../../system/user-error.js";
import { cached } from "./cache.js";
import { fingerprintOf } from "./fingerprint.js";

const COMPILE_SECONDS = 300;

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

/**
 * The path of a C++ program in the cache, compiled on first use.
 * @param version Data that changes with the source and all that it includes.
 */
export function compiled(name: string, source: string, flags: readonly string[], version: unknown): Promise<string> {
  const compiler = process.env.CXX || "c++";
  const build = fingerprintOf(version, compiler, flags, process.platform, process.arch);
  return cached(`${name}-${build}${process.platform === "win32" ? ".exe" : ""}`, async (draft) => {
    try {
      const command = [compiler, "-std=c++17", source, "-o", draft, ...flags];
      const { status, stderr } = await runToEnd(command, { seconds: COMPILE_SECONDS });
      if (status !== 0) throw new CompileError(compiler, source, String(stderr).trimEnd());
    } catch (error) {
      if (!(error instanceof CannotStart)) throw error;
      throw new UserError(
        `Course plug-ins and .cpp agents need a C++ compiler, and ${quoted(compiler)} cannot be started: ` +
          `${error.message}. Install g++ or clang++, or set CXX to a compiler's path.`,
      );
    }
  });
}
