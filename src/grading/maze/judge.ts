import { collect } from "../../core/text/problem.js";
import { counted, decodeText } from "../../core/text/text.js";
import { errorLines, type MazeProblem, readMaze } from "../../worlds/maze/format.js";
import type { MazeGame } from "../../worlds/maze/game.js";
import { maze } from "../../worlds/maze/index.js";
import { distancesFromStart, type Maze } from "../../worlds/maze/maze.js";
import { ARGUMENT_ERRORS, resultLine } from "../../worlds/maze/report.js";
import type { Control, Execution, Fixture } from "../course.js";
import { type JudgedFile, judgeFile, leftOutput, notWritten, playedBadInput } from "../judge.js";
import { isDisputed } from "../plan.js";
import { difference, fileDifference, rawLines } from "../show.js";
import type { CaseFault } from "../verdict.js";
import { costs, ENDING, faultOf, type Verdict, WHOLE_CASE } from "../verdict.js";
import { isResult, judgePrinted, messagesIn, printedLines } from "./printed.js";

const KEYS = ["MaxSteps", "Rows", "Cols"];

const GAME = { game: 40, mark: 5, messages: 15, layout: 15, printing: 10, files: 5, ...ENDING };
const REFUSAL = { refusal: 30, messages: 35, printing: 15, files: 10, ...ENDING };

const silent = faultOf("no-message", WHOLE_CASE, "A bad maze or argument gets no message.");
const changed = faultOf("output-changed", ["files"], "An output file that existed already is changed or removed.");
const unsolved = faultOf(
  "treasure-not-found",
  WHOLE_CASE,
  "The player does not find the treasure, even in an easy maze.",
);
const OWN_WORDS = "Errors are not in the rules' words.";

/** Whether a file that starts with this text has a line that is a step. */
export const looksLikeSteps = (start: string): boolean =>
  /^\s*([URDLB]+[!X]?|UP|RIGHT|DOWN|LEFT|BOOKMARK)\s*$/m.test(start);

/** Judges a run by what the engine makes of the same arguments and files. */
export function judgeMaze(fixture: Fixture, execution: Execution, control?: Control): Verdict {
  const content = fixture.files[fixture.input ?? ""];
  const text = content === undefined ? undefined : decodeText(Buffer.from(content));
  const reading = text === undefined ? undefined : collect(readMaze(text));
  const problems: readonly MazeProblem[] = reading?.ok === false ? reading.problems : [];
  const errors = [...argumentErrors(fixture, execution), ...errorLines(problems)];
  if (reading?.ok && errors.length === 0) return judgeGame(reading.map, fixture, execution);
  const faults = judgeRefusal(errors, rawLines(text ?? "").length, fixture, execution, control);
  return { parts: REFUSAL, faults, answer: messagesOf(execution).join("\n") };
}

function* argumentErrors({ files, input, output }: Fixture, given: Execution): Generator<string> {
  if (input === undefined) yield ARGUMENT_ERRORS.noMaze;
  else if (!(input in files)) yield ARGUMENT_ERRORS.badMaze(given.input ?? input);
  if (output === undefined) yield ARGUMENT_ERRORS.noOutput;
  else {
    const folder = output.slice(0, output.lastIndexOf("/") + 1);
    const folderExists = folder === "" || Object.keys(files).some((path) => path.startsWith(folder));
    if (output in files || !folderExists) yield ARGUMENT_ERRORS.badOutput(given.output ?? output);
  }
}

const messagesOf = ({ stdout, stderr }: Execution): string[] =>
  [stdout, stderr].flatMap((text) => messagesIn(printedLines(text)));

function judgeGame(map: Maze, { output = "" }: Fixture, execution: Execution): Verdict {
  const { created, stdout, stderr } = execution;
  const path = created.has(output) ? output : [...created].find(([, start]) => looksLikeSteps(start))?.[0];
  const faults = path === output ? [] : [notWritten(output, execution, path)];
  const messages = messagesOf(execution);
  if (path === undefined) return { parts: GAME, faults, answer: messages.join("\n") };
  const file = judgeFile([maze, map], path, execution, ["mark", "messages"]);
  // A false game has no true result, so whichever is printed, or none, is not held against it again.
  const result = file.playable ? resultLine(file.game) : messages.find(isResult);
  const printed = result === undefined ? [] : judgePrinted([result], printedLines(stdout), printedLines(stderr));
  return {
    parts: GAME,
    faults: [...faults, ...file.faults, ...printed],
    answer: [created.get(path), ...messages].join("\n").trim(),
    score: file.game.score,
    played: file.played,
    // Where the file is false or cut off, the player may have found the treasure, unless the program says that it failed.
    fruitless: /failed/i.test(result ?? "") ? treasureNotFound(file) : undefined,
  };
}

export function treasureNotFound({ game }: JudgedFile): CaseFault | undefined {
  const { map, won, steps } = game as MazeGame;
  const shortest = won ? -1 : distancesFromStart(map)[map.treasure];
  if (shortest < 0 || shortest > map.maxSteps) return undefined;
  return unsolved(
    `The treasure is ${counted(shortest, "step")} away, but it was not found in ${counted(steps, "step")}.`,
  );
}

function judgeRefusal(
  errors: readonly string[],
  fileLines: number,
  { files, output = "" }: Fixture,
  execution: Execution,
  control?: Control,
): CaseFault[] {
  // What `got:` shows for a line that the file lacks is left open.
  const settled = (text: string): string[] =>
    printedLines(text).filter((line, index, lines) => {
      const about = Number(lines[index - 1]?.match(/^expected in line (\d)/)?.[1]);
      return !(about > fileLines && line.startsWith("got:"));
    });
  const [expected, stdout, stderr] = [errors.join("\n"), execution.stdout, execution.stderr].map(settled);
  const diff = difference("Standard output", expected, stdout);
  const messages = messagesOf(execution);
  const [created, left] = [execution.created.get(output), execution.changed.get(output)];
  const faults: CaseFault[] = [];
  if (created !== undefined) {
    faults.push(
      leftOutput(
        `After an error there must be no output file, but ${output} was left.`,
        ...fileDifference([], [output]),
      ),
    );
  }
  if (left !== undefined) {
    const lost = difference(output, rawLines(String(files[output])), rawLines(left));
    faults.push(changed(`${output} existed already, and was changed or removed.`, ...lost));
  }
  const printed = judgePrinted(expected, stdout, stderr);
  const refused = printed.every((fault) => !costs(fault, "messages"));
  if (!refused && (messages.some(isResult) || looksLikeSteps(created ?? left ?? ""))) {
    return [playedBadInput(...diff, ...faults.map(({ message }) => message))];
  }
  if (messages.length > 0) return [...printed, ...faults];
  if (`${execution.stdout}${execution.stderr}`.trim() === "") return [silent(...diff), ...faults];
  // Words of its own show a refusal only in a program that does play a valid maze.
  const plays = control?.faults.every((fault) => !costs(fault, "game"));
  return [faultOf("own-words", plays ? ["messages", "printing"] : WHOLE_CASE, OWN_WORDS)(...diff), ...faults];
}

/** A program may take the carriage return at the end of a short row for one of its cells. */
function hasReturnInRow(text: string): boolean {
  const lines = rawLines(text);
  const [rows, cols] = [lines[2], lines[3]].map((line) => Number(line?.split("=")[1]));
  return lines.slice(4, 4 + rows).some((row) => row.endsWith("\r") && row.length <= cols);
}

export const isDisputedMaze = (bytes: Uint8Array): boolean =>
  isDisputed(bytes, KEYS) || hasReturnInRow(decodeText(bytes));

/** Where courses differ, either side is right: a refusal in the rules' words, or a game that is false in no way we can tell. */
export function judgeDisputedMaze(fixture: Fixture, valid: boolean, execution: Execution, control?: Control): Verdict {
  const verdict = judgeMaze(fixture, execution, control);
  const wrote = execution.created.get(fixture.output ?? "");
  const refused = wrote === undefined && /^Bad maze (file header|in maze file):\r?\n./.test(execution.stdout);
  const played = !valid && wrote && /^(Succeeded|Failed to solve maze) in \d+ steps\s*$/.test(execution.stdout);
  return refused || played ? { ...verdict, faults: [], score: undefined, fruitless: undefined } : verdict;
}
