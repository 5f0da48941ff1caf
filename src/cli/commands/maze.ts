import type { Command } from "commander";
import { describeProblem } from "../../core/text/problem.js";
import { lineEndProblem } from "../../core/text/settings.js";
import { OutputFile } from "../../system/output-file.js";
import { FileTooLarge, readText } from "../../system/read.js";
import { MachineError } from "../../system/user-error.js";
import { errorLines, type MazeProblem, readMaze } from "../../worlds/maze/format.js";
import { maze } from "../../worlds/maze/index.js";
import { ARGUMENT_ERRORS, resultLine } from "../../worlds/maze/report.js";
import { runnerFor } from "../agent-runner.js";
import { examples } from "../arguments.js";
import { addGameOptions, type GameOptions, playSingleGame } from "../single-game.js";
import { printLines, say, warn } from "../terminal.js";

export function addMaze(program: Command): void {
  const command = program
    .command("maze")
    .summary("search a wrapping maze for its treasure")
    .description("Search a maze for its treasure, and write each move to a new output file.")
    .usage("[options] <maze-file> <output-file>")
    // Optional to commander, whose own complaints must not replace the courses' exact ones.
    .argument("[maze-file]", "the maze")
    .argument("[output-file]", "where the moves go; it must not exist")
    .addHelpText(
      "after",
      examples(
        "fogwalk maze garden.maze moves.txt",
        "fogwalk maze garden.maze moves.txt --agent baseline --replay game.json",
      ),
    );
  addGameOptions(command, maze).action(run);
}

async function run(mazePath: string | undefined, outputPath: string | undefined, options: GameOptions): Promise<void> {
  const text = readInput(mazePath);
  const output = openOutput(outputPath);
  if (mazePath === undefined || text === undefined) return;
  const reading = readMaze(text);
  const first = reading.next();
  if (!first.done) {
    // The courses' messages are fixed, and would not name this cause.
    const lineEnds = lineEndProblem(text);
    if (lineEnds) warn(describeProblem(mazePath, lineEnds));
    return refuse(mazePath, first.value, reading);
  }
  if (!output || !first.value) return;
  const runner = await runnerFor(maze, options, [mazePath, output.path]);
  const game = await playSingleGame(maze, first.value, runner, options, output);
  if (!game.failure) say(resultLine(game));
}

function complain(message: string, print = say): undefined {
  process.exitCode = 1;
  print(message);
  return undefined;
}

function readInput(path: string | undefined): string | undefined {
  if (path === undefined) return complain(ARGUMENT_ERRORS.noMaze);
  try {
    return readText(path);
  } catch (error) {
    return error instanceof FileTooLarge || error instanceof MachineError
      ? complain(error.message, warn)
      : complain(ARGUMENT_ERRORS.badMaze(path));
  }
}

function openOutput(path: string | undefined): OutputFile | undefined {
  if (path === undefined) return complain(ARGUMENT_ERRORS.noOutput);
  try {
    return new OutputFile(path);
  } catch (error) {
    // The courses' message would not name this cause.
    if (error instanceof MachineError) warn(error.message);
    return complain(ARGUMENT_ERRORS.badOutput(path));
  }
}

async function refuse(path: string, first: MazeProblem, rest: Iterable<MazeProblem>): Promise<void> {
  if (first.heading === undefined) return complain(describeProblem(path, first), warn);
  function* problems(): Generator<MazeProblem> {
    yield first;
    yield* rest;
  }
  process.exitCode = 1;
  await printLines(process.stdout, errorLines(problems()));
}
