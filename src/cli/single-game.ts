import { resolve } from "node:path";
import type { Command } from "commander";
import type { ReportingWorld } from "../core/contract/audit.js";
import { looksLikeReplay, printReplay, type Replay } from "../core/contract/replay.js";
import type { WorldTypes } from "../core/contract/world.js";
import { MAX_REPLAY_STEPS } from "../core/limits.js";
import { Referee } from "../core/play/referee.js";
import { describeProblem, type Parsing } from "../core/text/problem.js";
import { grouped } from "../core/text/text.js";
import { OutputFile } from "../system/output-file.js";
import { readText } from "../system/read.js";
import { UserError } from "../system/user-error.js";
import { type AgentOptions, type AgentRunner, addAgentOptions } from "./agent-runner.js";
import { wholeNumber } from "./arguments.js";
import { addRuleOptions, type RuleOptions, rulesFor } from "./rule-options.js";
import { printLines, warn } from "./terminal.js";

export interface GameOptions extends AgentOptions, RuleOptions {
  readonly seed?: number;
  readonly agentSeed?: number;
}

/** The options that `maze`, `vacuum` and `dungeon` share. */
export function addGameOptions(
  command: Command,
  world: ReportingWorld,
  aboutSeed = "the seed of the agent's choices (default: 1)",
): Command {
  command.option("--seed <number>", aboutSeed, wholeNumber());
  command.option(
    "--agent-seed <number>",
    "the very seed that the agent is given, as a replay keeps it",
    wholeNumber(0, 2 ** 31 - 1),
  );
  addRuleOptions(command, [world]);
  command.option("--replay <file>", "save the game, for `fogwalk view`");
  addAgentOptions(command);
  return command;
}

/** Opens the file of `--replay`, where that was given. */
export function openReplayFile(path: string | undefined, outputPath: string | undefined): OutputFile | undefined {
  if (path === undefined) return undefined;
  if (outputPath !== undefined && resolve(path) === resolve(outputPath)) {
    throw new UserError(`The replay and the output cannot both be ${path}.`);
  }
  return new OutputFile(path, { name: "an earlier replay", recognises: looksLikeReplay });
}

export function saveReplay(file: OutputFile, replay: Replay): void {
  file.write(printReplay(replay));
  file.commit();
  if (replay.cut) warn(`${file.path} holds only the first ${grouped(MAX_REPLAY_STEPS)} steps, the limit of a replay.`);
}

/** Plays one game and writes its files. A failed agent's cause goes to standard error, with exit status 1. */
export async function playSingleGame<T extends WorldTypes>(
  world: ReportingWorld<T>,
  map: T["map"],
  runner: AgentRunner<T>,
  options: GameOptions,
  output?: OutputFile,
): Promise<T["game"]> {
  const { seed, agentSeed } = options;
  const rules = rulesFor(world, options);
  const replayFile = openReplayFile(options.replay, output?.path);
  const referee = new Referee(world, map, { seed, agentSeed, rules, record: replayFile && runner.label });
  const reporter = output && world.report?.(referee.game, (text) => output.write(text));
  if (reporter) referee.addSpectator(reporter);
  await runner.play(referee);

  if (reporter?.finish()) output?.commit();
  const { failure, replay } = referee.result();
  if (replayFile && replay) saveReplay(replayFile, { ...replay, ...runner.log?.forReplay() });
  if (failure) {
    warn(`The agent ${runner.label} failed (${failure.kind}). ${failure.message}`);
    process.exitCode = 1;
  }
  return referee.game;
}

/** Reads a map, with every problem and warning on standard error. With no map, the exit status is 1. */
export async function readMapFile<Map>(path: string, read: (text: string) => Parsing<Map>): Promise<Map | undefined> {
  const reading = read(readText(path));
  let map: Map | undefined;
  function* messages(): Generator<string> {
    let next = reading.next();
    for (; !next.done; next = reading.next()) {
      // Set at once, in case the reader of these messages leaves before the last.
      process.exitCode = 1;
      yield describeProblem(path, next.value);
    }
    map = next.value;
  }
  await printLines(process.stderr, messages());
  if (map) process.exitCode = 0;
  return map;
}
