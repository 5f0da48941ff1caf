// How each kind of outside agent is started.
import { closeSync, openSync, readFileSync } from "node:fs";
import { delimiter } from "node:path";
import which from "which";
import type { World } from "../../core/contract/world.js";
import { packagePath } from "../../system/installation.js";
import type { Entrant } from "./entrant.js";

export interface AgentCommand {
  readonly words: readonly string[];
  /** Whether the command is one of our hosts. */
  readonly hosted: boolean;
  /** The file of the cache that it runs. */
  readonly built?: string;
  /** The files of our installation that it needs. */
  readonly installed?: readonly string[];
}

/** Undefined where it cannot play this world. */
export function commandOf(entrant: Entrant, world: World, debug: boolean): AgentCommand | undefined {
  switch (entrant.kind) {
    case "command":
      return { words: entrant.words, hosted: false };
    case "c++":
      return { words: debug ? underGdb(entrant.program) : [entrant.program], hosted: false, built: entrant.program };
    case "module": {
      const contract = JSON.stringify({ name: world.name, spaces: world.spaces, rules: world.rules });
      const host = packagePath("dist", "module-host.cjs");
      return {
        words: [process.execPath, ...(debug ? inspectorFlags(entrant.bundle) : []), host, entrant.bundle, contract],
        hosted: true,
        built: entrant.bundle,
        installed: [host, packagePath("dist", "index.js"), packagePath("package.json")],
      };
    }
    case "plug-in": {
      const host = entrant.hosts[world.name];
      return host
        ? { words: debug ? underGdb(host, entrant.library) : [host, entrant.library], hosted: true, built: host }
        : undefined;
    }
    default:
      return undefined;
  }
}

export function environmentOf(agentSeed: number, debug: boolean): Record<string, string> {
  const { PYTHONHASHSEED, PYTHONBREAKPOINT, PYTHONPATH } = process.env;
  return {
    // Otherwise Python orders a set of strings differently in every run.
    PYTHONHASHSEED: PYTHONHASHSEED || String(agentSeed >>> 0),
    // pdb would read its commands from the referee.
    ...(debug && {
      PYTHONBREAKPOINT: PYTHONBREAKPOINT || "fogwalk_debug.set_trace",
      PYTHONPATH: [PYTHONPATH, packagePath("starters", "debug")].filter(Boolean).join(delimiter),
    }),
  };
}

/** A module that has a `debugger` statement waits for a debugger to attach. */
const inspectorFlags = (bundle: string): string[] =>
  /^\s*debugger;$/m.test(readFileSync(bundle, "utf8")) ? ["--inspect-wait"] : [];

/** gdb gets the terminal, and the program gets the referee's pipes. Without gdb or a terminal it runs by itself. */
function underGdb(...command: string[]): string[] {
  if (!which.sync("gdb", { nothrow: true }) || !hasTerminal()) return command;
  // gdb's shell expands the variable, so the path needs no quoting. A plug-in is not yet loaded when breakpoints are set.
  const settings = `-ex 'set args ${command.length > 1 ? '"$PLUGIN"' : ""} <&3 >&4 2>&5' -ex 'set breakpoint pending on'`;
  return [
    "sh",
    "-c",
    `export PLUGIN="$1"; exec gdb -q ${settings} "$0" 3<&0 4>&1 5>&2 </dev/tty >/dev/tty 2>&1`,
    ...command,
  ];
}

function hasTerminal(): boolean {
  try {
    closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}
