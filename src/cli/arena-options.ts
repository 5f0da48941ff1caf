import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { MAX_JOBS } from "../core/limits.js";
import { wholeNumber } from "./arguments.js";
import { addSandboxOption } from "./limit-options.js";

export interface ArenaOptions {
  readonly agent: readonly string[];
  readonly jobs?: number;
  readonly sandbox?: boolean;
}

/** The options that `match` and `worker` share. */
export function addArenaOptions(command: Command): Command {
  const about =
    "[label=] a built-in name, a command, a module, a .cpp file, a plug-in or a folder of plug-ins; repeatable";
  return addSandboxOption(command)
    .requiredOption("--agent <agent>", about, (spec: string, specs: string[] = []) => [...specs, spec])
    .option("--jobs <number>", "how many games to play at once (default: one for each core)", wholeNumber(1, MAX_JOBS));
}

export const jobsFrom = ({ jobs }: Pick<ArenaOptions, "jobs">): number =>
  jobs ?? Math.min(availableParallelism(), MAX_JOBS);
