import { stripVTControlCharacters } from "node:util";
import { type Command, Option } from "commander";
import { playBuiltIn } from "../arena/agents/built-in.js";
import { GameLog, type LogListener } from "../arena/agents/log.js";
import { builtInAgent, strongestAgent, type World, type WorldTypes } from "../core/contract/world.js";
import type { Referee } from "../core/play/referee.js";
import { visible } from "../core/text/text.js";
import { UserError } from "../system/user-error.js";
import { addLimitOptions, addSandboxOption, type LimitOptions, limitsFrom } from "./limit-options.js";

/** Whoever plays the one game of `maze`, `vacuum` or `dungeon`. */
export interface AgentRunner<T extends WorldTypes> {
  readonly label: string;
  play(referee: Referee<T>): Promise<void>;
  /** What it has written to standard error, where that is kept. */
  readonly log?: GameLog;
}

export interface AgentOptions extends LimitOptions {
  readonly agent?: string;
  readonly sandbox?: boolean;
  readonly log?: boolean;
  readonly debug?: boolean;
  readonly replay?: string;
}

export function addAgentOptions(command: Command): void {
  command.option(
    "--agent <[label=]agent>",
    'who plays: champion, baseline, random, a command such as "python3 bot.py", a .ts, .js or .cpp file, or a .so plug-in',
  );
  command.option("--log", "show an outside agent's standard error as it plays, marked with the step");
  command.addOption(
    new Option("--debug", "as --log, with no limits, and a debugger may use the terminal").conflicts("sandbox"),
  );
  addLimitOptions(addSandboxOption(command));
}

/** @param hide The files of the game, which the sandbox must not show. */
export async function runnerFor<T extends WorldTypes>(
  world: World<T>,
  options: AgentOptions,
  hide: readonly string[],
): Promise<AgentRunner<T>> {
  const spec = options.agent ?? strongestAgent(world);
  const makeAgent = builtInAgent(world, spec);
  if (makeAgent) return { label: spec, play: (referee) => playBuiltIn(makeAgent, referee) };

  const { resolveEntrants } = await import("../arena/agents/entrant.js");
  const { playEntrant } = await import("../arena/agents/play.js");
  const { sandbox, debug, replay = [] } = options;
  const entrants = await resolveEntrants([spec], [world], { sandbox, debug, hide: hide.concat(replay) });
  if (entrants.length > 1) {
    throw new UserError(`${spec} holds ${entrants.length} plug-ins. Name one, or enter them all in \`fogwalk match\`.`);
  }
  const [entrant] = entrants;
  const log = options.log || debug ? new GameLog() : undefined;
  async function play(referee: Referee<T>): Promise<void> {
    const printer = new LogPrinter();
    const listener: LogListener = (actions, text) => {
      log?.add(actions, text);
      printer.print(referee.game.steps, text);
    };
    await playEntrant(entrant, referee, limitsFrom(options), { log: log && listener, debug }).finally(() =>
      printer.endLine(),
    );
  }
  return { label: entrant.label, play, log };
}

/** Shows an agent's standard error on ours, with the step before each line. */
class LogPrinter {
  /** The step of the line that is not yet ended. */
  private openStep: number | undefined;

  print(step: number, text: string): void {
    if (step !== this.openStep) this.endLine();
    let shown = "";
    for (const [, line, end] of stripVTControlCharacters(text).matchAll(/(?!$)([^\n]*?)(\r?\n|$)/g)) {
      if (this.openStep === undefined) shown += `[step ${step}] `;
      shown += visible(line.replaceAll("\t", "    ")) + (end && "\n");
      this.openStep = end ? undefined : step;
    }
    process.stderr.write(shown);
  }

  endLine(): void {
    if (this.openStep !== undefined) process.stderr.write("\n");
    this.openStep = undefined;
  }
}
