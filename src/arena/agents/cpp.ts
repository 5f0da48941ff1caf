import { statSync } from "node:fs";
import { attempt } from "../../system/user-error.js";
import { CompileError, compiled } from "./compiler.js";
import type { Source } from "./entrant.js";
import { doesNotCompile } from "./failures.js";
import { fingerprintOf, sourceDigests } from "./fingerprint.js";

export const isCpp = (path: string): boolean => /\.(cpp|cc)$/.test(path);

/** Compiles a C++ file that speaks the protocol, so that an edit is never ranked by yesterday's binary. */
export async function compileAgent(path: string): Promise<Source> {
  attempt(`read ${path}`, () => statSync(path));
  const fingerprint = fingerprintOf("c++", sourceDigests([path]));
  // The compiler would take these for an option, or a file of options.
  const source = /^[-@]/.test(path) ? `./${path}` : path;
  try {
    return {
      kind: "c++",
      path,
      program: await compiled("agent", source, ["-O2", "-pthread"], fingerprint),
      fingerprint,
    };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    // The other lines quote the source, or name the compiler's temporary files.
    const errors = error.log.match(/.*error: .*|undefined reference .*/g) ?? error.log.split("\n");
    return { kind: "broken", path, failure: doesNotCompile(errors), fingerprint };
  }
}
