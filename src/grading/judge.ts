import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type Audit,
  type AuditOptions,
  NO_GAME,
  type OutputFault,
  type ReportingWorld,
} from "../core/contract/audit.js";
import { visible } from "../core/text/text.js";
import { checkMachine } from "../system/machine.js";
import { withOutputText } from "../system/output-text.js";
import { FileTooLarge } from "../system/read.js";
import type { Case, Control, Execution } from "./course.js";
import { describeFault, falseLine, fileDifference } from "./show.js";
import { type CaseFault, explaining, faultOf, type Verdict, WHOLE_CASE } from "./verdict.js";

const tooLarge = faultOf("output-too-large", WHOLE_CASE, "An output file is too large to be read.");
const constant = faultOf("same-answer", WHOLE_CASE, "The program gives the same answer, whatever its input.");
const SAME_ANSWER = "It gives this same answer for a different input, so it earns nothing here.";

const printedAndWritten = ({ stdout, created }: Execution): string[] => [stdout, ...created.values()];

/**
 * A case's own verdict, with what holds for every case: how the run ended, and that the answer is to this input.
 * Throws a `MachineError` in place of a failure that the machine may have caused.
 */
export function judge(test: Case, execution: Execution, control?: Control): Verdict {
  const verdict = withEnding(judgeOutput(test, execution, control), execution);
  if (verdict.faults.length > 0 && !execution.floods) checkMachine();
  if (!control) return verdict;
  // An answer that is right here by chance is known by being wrong for the control. One that is wrong earns no part.
  const isConstant =
    verdict.faults.length === 0
      ? control.faults.length > 0 && isDeepStrictEqual(printedAndWritten(execution), printedAndWritten(control))
      : verdict.answer !== "" && verdict.answer === control.answer;
  if (!isConstant) return verdict;
  return { ...verdict, faults: [explaining(constant(SAME_ANSWER), verdict)] };
}

function judgeOutput(test: Case, execution: Execution, control?: Control): Verdict {
  try {
    return test.judge(execution, control);
  } catch (error) {
    if (!(error instanceof FileTooLarge)) throw error;
    return { parts: { game: 100 }, faults: [tooLarge(visible(error.message))], answer: "" };
  }
}

/** What a run that was cut short lacks follows from that, so it is one fault. How far it got is the best clue. */
function withEnding(verdict: Verdict, { abnormalEnd }: Execution): Verdict {
  if (!abnormalEnd) return verdict;
  const until = verdict.faults.length > 0 ? [] : ["Its output was right until then."];
  const fault = explaining(abnormalEnd, verdict);
  return { ...verdict, faults: [{ ...fault, message: [fault.message, ...until].join("\n") }] };
}

export interface JudgedFile extends Omit<Audit, "faults"> {
  readonly faults: readonly CaseFault[];
  /** Whether its steps can be played as they stand, so that `game` is the game that it tells of. */
  readonly playable: boolean;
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
  return { ...audit, faults, playable: audit.faults.every(({ part }) => part !== "game") };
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
