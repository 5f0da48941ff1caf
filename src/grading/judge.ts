import { isDeepStrictEqual } from "node:util";
import { visible } from "../core/text/text.js";
import { checkMachine } from "../system/machine.js";
import { FileTooLarge } from "../system/read.js";
import type { Case, Control, Execution } from "./course.js";
import { explaining, faultOf, type Verdict, WHOLE_CASE } from "./verdict.js";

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
  return { ...verdict, faults: [{ ...fault, details: [...fault.details, ...until] }] };
}
