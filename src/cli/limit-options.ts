import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_LIMITS, type Limits } from "../arena/agents/limits.js";
import { wholeNumber } from "./arguments.js";

export interface LimitOptions {
  readonly startupTimeout: number;
  readonly stepTimeout: number;
  readonly gameTimeout: number;
  readonly memoryLimit: number;
}

/** Within the 24 days that a timer can count. */
const MAX_SECONDS = 1_000_000;

/** A parser, for commander, of a time limit. */
export function seconds(text: string): number {
  const value = Number(text);
  if (/^[\d.]+$/.test(text) && value > 0 && value <= MAX_SECONDS) return value;
  throw new InvalidArgumentError(`Give seconds, such as 2 or 0.5, above 0 and up to ${MAX_SECONDS}.`);
}

export function addLimitOptions(command: Command): Command {
  const { startup, step, game, memory } = DEFAULT_LIMITS;
  return command
    .option("--startup-timeout <seconds>", "an outside agent's time to start and first answer", seconds, startup)
    .option("--step-timeout <seconds>", "its time for each later answer", seconds, step)
    .option("--game-timeout <seconds>", "its time for a whole game", seconds, game)
    .option("--memory-limit <MiB>", "its memory, with all that it starts", wholeNumber(1), memory);
}

export function limitsFrom({ startupTimeout, stepTimeout, gameTimeout, memoryLimit }: LimitOptions): Limits {
  return { startup: startupTimeout, step: stepTimeout, game: gameTimeout, memory: memoryLimit };
}

export const addSandboxOption = (command: Command): Command =>
  command
    .option("--sandbox", "run outside programs under bubblewrap, without your files or the network (Linux)")
    .option("--no-sandbox", "run them with all your rights, even where the sandbox is the default");
