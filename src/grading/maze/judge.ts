import { join } from "node:path";
import { collect } from "../../core/text/problem.js";
import { decodeText } from "../../core/text/text.js";
import { auditMaze } from "../../worlds/maze/audit.js";
import { errorLines, type MazeProblem, readMaze } from "../../worlds/maze/format.js";
import { maze } from "../../worlds/maze/index.js";
import type { Maze } from "../../worlds/maze/maze.js";
import { ARGUMENT_ERRORS, resultLine } from "../../worlds/maze/report.js";
import type { Execution, Fixture, Verdict } from "../course.js";
import { withOutputText } from "../output-text.js";
import { describeFinding, difference, falseLine, fileDifference, rawLines } from "../show.js";
import { touchesOpenPoint } from "../staff-maps.js";

const KEYS = ["MaxSteps", "Rows", "Cols"];

/** Judges a run by what the engine makes of the same arguments and files. */
export function judgeMaze(fixture: Fixture, execution: Execution): Verdict {
  const content = fixture.files[fixture.input ?? ""];
  const text = content === undefined ? undefined : decodeText(Buffer.from(content));
  const reading = text === undefined ? undefined : collect(readMaze(text));
  const problems: readonly MazeProblem[] = reading?.ok === false ? reading.problems : [];
  const errors = [...argumentErrors(fixture, execution), ...errorLines(problems)];
  if (reading?.ok && errors.length === 0) return judgeGame(reading.map, fixture, execution);
  return judgeRefusal(errors, rawLines(text ?? "").length, fixture, execution);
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

/** Line ends are the platform's, and a `got:` may keep its line's carriage return. */
const printedLines = (text: string): string[] => rawLines(text).map((line) => line.replace(/\r\r?$/, ""));

function judgeGame(map: Maze, { output = "" }: Fixture, execution: Execution): Verdict {
  if (!execution.created.has(output)) {
    const files = fileDifference([output], execution.created.keys());
    return { faults: [`The maze is valid, but ${output} was not written.`, ...files] };
  }
  const { finding, game } = withOutputText(join(execution.folder, output), (text) => auditMaze(maze, map, text));
  if (finding) return { faults: [...describeFinding(output, finding), ...falseLine(finding)] };
  return {
    faults: difference("Standard output", [resultLine(game)], printedLines(execution.stdout)),
    score: game.score,
  };
}

function judgeRefusal(errors: readonly string[], fileLines: number, fixture: Fixture, execution: Execution): Verdict {
  const { files, output = "" } = fixture;
  // What `got:` shows for a line that the file lacks is left open.
  const settled = (text: string): string[] =>
    printedLines(text).filter((line, index, lines) => {
      const about = Number(lines[index - 1]?.match(/^expected in line (\d)/)?.[1]);
      return !(about > fileLines && line.startsWith("got:"));
    });
  const faults = difference("Standard output", settled(errors.join("\n")), settled(execution.stdout));
  if (execution.created.has(output)) {
    faults.push(
      `After an error there must be no output file, but ${output} was left.`,
      ...fileDifference([], [output]),
    );
  }
  const left = execution.changed.get(output);
  if (left !== undefined) {
    const lost = difference(output, rawLines(String(files[output])), rawLines(left));
    faults.push(`${output} existed already, and was changed or removed.`, ...lost);
  }
  return { faults };
}

/** A program may take the carriage return at the end of a short row for one of its cells. */
function hasReturnInRow(text: string): boolean {
  const lines = rawLines(text);
  const [rows, cols] = [lines[2], lines[3]].map((line) => Number(line?.split("=")[1]));
  return lines.slice(4, 4 + rows).some((row) => row.endsWith("\r") && row.length <= cols);
}

export const isOpenMaze = (bytes: Uint8Array): boolean =>
  touchesOpenPoint(bytes, KEYS) || hasReturnInRow(decodeText(bytes));

/** On an open point either side is right: a refusal in the rules' words, or a game that is false in no way we can tell. */
export function judgeOpenMaze(fixture: Fixture, execution: Execution, valid: boolean): Verdict {
  const verdict = judgeMaze(fixture, execution);
  const wrote = execution.created.get(fixture.output ?? "");
  const refused = wrote === undefined && /^Bad maze (file header|in maze file):\r?\n./.test(execution.stdout);
  const played = !valid && wrote && /^(Succeeded|Failed to solve maze) in \d+ steps\s*$/.test(execution.stdout);
  return refused || played ? { faults: [] } : verdict;
}
