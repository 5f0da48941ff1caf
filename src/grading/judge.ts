import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type Audit,
  type AuditOptions,
  NO_GAME,
  type OutputFault,
  type ReportingWorld,
} from "../core/contract/audit.js";
import { quoted, visible } from "../core/text/text.js";
import { checkMachine } from "../system/machine.js";
import { withOutputText } from "../system/output-text.js";
import { FileTooLarge } from "../system/read.js";
import type { Case, Control, Execution } from "./course.js";
import { describeFault, falseLine, fileDifference } from "./show.js";
import { type CaseFault, explaining, faultOf, isOfForm, type Verdict, WHOLE_CASE } from "./verdict.js";

const tooLarge = faultOf("output-too-large", WHOLE_CASE, "An output file is too large to be read.");
const constant = faultOf("same-answer", WHOLE_CASE, "The program gives the same answer, whatever its input.");
const threw = faultOf("exception", ["ending"], "The program ends in an exception.");
const STACK_TRACE = /^Traceback \(most recent call last\):|^[ \t]{1,8}at .{1,300}[:(]/m;
const EXCEPTION = /^(Exception in thread |[\w$.]{0,200}(Exception|Error)\b).*/m;
const SAME_ANSWER = "It gives this same answer for a different input, so it earns nothing here.";

const printedAndWritten = ({ stdout, created }: Execution): string[] => [stdout, ...created.values()];

/**
 * A case's own verdict, with what holds for every case: that the program plays, how the run ended, and that the answer
 * is to this input. Throws a `MachineError` in place of a failure that the machine may have caused.
 */
export async function judge(test: Case, execution: Execution, control?: Control): Promise<Verdict> {
  const own = await judgeOutput(test, execution, control);
  // True files of games in which nothing happens show little, where nothing happens in the control either.
  const fruitless =
    own.fruitless && (test.easy || control?.fruitless) ? [{ ...own.fruitless, indirect: !test.easy }] : [];
  const verdict = withEnding({ ...own, faults: [...own.faults, ...fruitless] }, execution);
  if (verdict.faults.length > 0 && !execution.floods) checkMachine();
  if (!control) return verdict;
  // An answer that is right here by chance is known by being wrong for the control. One that is wrong earns no part.
  const isConstant =
    verdict.faults.length === 0
      ? control.faults.length > 0 && isDeepStrictEqual(printedAndWritten(execution), printedAndWritten(control))
      : own.faults.length > 0 && verdict.answer !== "" && verdict.answer === control.answer;
  if (!isConstant) return verdict;
  return { ...verdict, faults: [explaining(constant(SAME_ANSWER), verdict)] };
}

async function judgeOutput(test: Case, execution: Execution, control?: Control): Promise<Verdict> {
  try {
    return await test.judge(execution, control);
  } catch (error) {
    if (!(error instanceof FileTooLarge)) throw error;
    return { parts: { game: 100 }, faults: [tooLarge(visible(error.message))], answer: "" };
  }
}

/** What a run that was cut short lacks follows from that, so it is one fault. How far it got is the best clue. */
function withEnding(verdict: Verdict, execution: Execution): Verdict {
  const abnormalEnd = execution.abnormalEnd ?? exceptionIn(execution, verdict);
  if (!abnormalEnd) return verdict;
  const until = verdict.faults.length > 0 ? [] : ["Its output was right until then."];
  const fault = explaining(abnormalEnd, verdict);
  return { ...verdict, faults: [{ ...fault, message: [fault.message, ...until].join("\n") }] };
}

/** Java, Python and Node end in an exception with a stack trace and an exit status, where C++ is killed by a signal. */
function exceptionIn({ stderr, status }: Execution, { faults }: Verdict): CaseFault | undefined {
  if (!STACK_TRACE.test(stderr) || (status === 0 && faults.every(isOfForm))) return undefined;
  const [line] = EXCEPTION.exec(stderr) ?? ["a stack trace"];
  return threw(`It ended with ${quoted(line, 200)}.`);
}

export interface JudgedFile extends Omit<Audit, "faults"> {
  readonly faults: readonly CaseFault[];
  /** Whether its steps can be played as they stand, so that `game` is the game that it tells of. */
  readonly playable: boolean;
  /** Whether it tells of a game on this map: one with steps, or else with true figures. */
  readonly played: boolean;
}

/**
 * Audits a file that a run made. A fault costs the part `game`, `layout`, or the one named after its figure.
 * @param figures The parts that cannot be judged where the game is false.
 */
export function judgeFile(
  [world, map]: readonly [ReportingWorld, unknown],
  path: string,
  { folder }: Execution,
  figures: readonly string[],
  options: AuditOptions = {},
): JudgedFile {
  const audit = withOutputText(join(folder, path), (text) => world.audit?.(map, text, options)) as Audit;
  const partsOf = ({ kind, part, figure = part, explainedBy }: OutputFault): readonly string[] => {
    if (kind === NO_GAME.kind) return WHOLE_CASE;
    if (part === "game") return explainedBy ? [part] : [part, ...figures];
    return [part === "figure" ? figure : part];
  };
  const faults = audit.faults.map((fault) => ({
    ...faultOf(fault.kind, partsOf(fault), fault.title)(...describeFault(path, fault, audit), ...falseLine(fault)),
    explainedBy: fault.explainedBy,
  }));
  const playable = audit.faults.every(({ part }) => part !== "game");
  const told = audit.faults.every(({ kind }) => kind !== NO_GAME.kind);
  const played = told && (audit.game.steps > 0 || faults.every(isOfForm));
  return { ...audit, faults, playable, played };
}

const noOutput = faultOf("no-output-file", WHOLE_CASE, "A valid map gets no output file.");
const misnamed = faultOf("output-file-name", ["files"], "The output file has another name than the one asked for.");

/** The fault of a run that did not write the file that it should have. @param instead What it wrote in its place. */
export function notWritten(expected: string, { created }: Execution, instead?: string): CaseFault {
  const files = fileDifference([expected], created.keys());
  return instead === undefined
    ? noOutput(`The map is valid, but ${expected} was not written.`, ...files)
    : misnamed(`${expected} was not written. ${visible(instead)} is judged in its place.`, ...files);
}

export const playedBadInput = faultOf("bad-input-played", WHOLE_CASE, "A bad map or argument is not refused.");
export const leftOutput = faultOf("output-left", ["files"], "An output file is left behind after an error.");
