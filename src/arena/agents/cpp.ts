import { statSync } from "node:fs";
import type { Sandbox } from "../../system/sandbox/mounts.js";
import { attempt } from "../../system/user-error.js";
import { CompileError, compiled } from "./compiler.js";
import { doesNotCompile } from "./failures.js";
import { fingerprintOf, sourceDigests } from "./fingerprint.js";
import type { Runnable } from "./runnable.js";

export const isCpp = (path: string): boolean => /\.(cpp|cc)$/.test(path);

/** Compiles a C++ file that speaks the protocol, so that an edit is never ranked by yesterday's binary. */
export async function compileAgent(path: string, sandbox?: Sandbox, debug = false): Promise<Runnable> {
  attempt(`read ${path}`, () => statSync(path));
  const fingerprint = fingerprintOf("c++", sourceDigests([path]));
  // The compiler would take these for an option, or a file of options.
  const source = /^[-@]/.test(path) ? `./${path}` : path;
  try {
    return {
      kind: "c++",
      path,
      program: await compiled("agent", source, [debug ? "-g" : "-O2", "-pthread"], fingerprint, sandbox),
      fingerprint,
    };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    // The other lines quote the source, or name the compiler's temporary files.
    const errors = error.log.match(/.*error: .*|undefined reference .*/g) ?? error.log.split("\n");
    return { kind: "broken", path, failure: doesNotCompile(errors), fingerprint };
  }
}
