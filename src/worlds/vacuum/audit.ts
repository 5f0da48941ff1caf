import { type Audit, type AuditOptions, EXTRA_LINE, type FaultKind } from "../../core/contract/audit.js";
import type { World } from "../../core/contract/world.js";
import { MOST_STRAY_LINES, OutputReader, type OutputText } from "../../core/text/output-reader.js";
import { quoted } from "../../core/text/text.js";
import { HeadAuditor, type Line } from "./audit-head.js";
import { holdsSteps, NO_BATTERY, plainAction, StepAuditor } from "./audit-steps.js";
import type { VacuumGame } from "./game.js";
import type { House } from "./house.js";
import { chargeRateOf } from "./rules.js";
import { VacuumScene } from "./scene.js";
import type { VacuumTypes } from "./world.js";

const MISPLACED_STEPS: FaultKind = {
  kind: "steps-on-another-line",
  part: "layout",
  title: "The steps do not stand where the rules put them, just below the line that announces them.",
};

/** The rates that programs are likely to charge at, as the rule `charge` spells them. */
const RATES = ["1", "1/20", "1/20:up", "1/20:down", "1/10", "1/10:up", "1/5", "1/4", "1/2", "1/1", "2", "3", "5"];
/** A longer report is not held in memory, so no other rate is tried on it. */
const MOST_REREAD = 2 ** 20;

const HEADING = /^(\s*steps(?:[\s_]*log)?\s*(?:[=:]|$))\s*(?!\s*\d)(.*)$/is;
const PROSE = /[a-rt-z]{3}|[=:]/;

export function auditMission(
  world: World<VacuumTypes>,
  map: House,
  output: OutputText,
  options: AuditOptions = {},
): Audit<VacuumGame> {
  const reader = new OutputReader(output, MOST_REREAD);
  const auditor = audited(world, map, reader, options);
  const fault = auditor.noted.get(NO_BATTERY.kind);
  const text = fault && reader.whole();
  if (fault && text !== undefined) {
    const { rules, report } = options;
    const perStay = (charge: string): number => {
      const { units, steps } = chargeRateOf(charge, map.maxBattery);
      return Math.min(units / steps, map.maxBattery);
    };
    const fitting = RATES.map((charge) => {
      return { charge, ...audited(world, map, new OutputReader(text), { rules: { ...rules, charge }, report }) };
    })
      .filter(({ stopped }) => !stopped)
      .sort((a, b) => a.noted.size - b.noted.size || perStay(a.charge) - perStay(b.charge));
    const explainedBy = fitting.map(({ charge }) => `charge=${charge}`);
    const message = fitting.length
      ? `${fault.message} Another rate of charging would explain the steps: they are true under --rule ${explainedBy[0]}.`
      : `${fault.message} No rate of charging explains the steps.`;
    auditor.noted.set(fault.kind, { ...fault, message, ...(fitting.length > 0 && { explainedBy }) });
    for (const other of fitting[0]?.noted.values() ?? []) auditor.note(other);
  }
  return auditor.conclude(() => new VacuumScene(auditor.game));
}

/** Takes the steps, wherever they stand, and then judges the other lines, whose true figures follow from the steps. */
function audited(world: World<VacuumTypes>, map: House, reader: OutputReader, options: AuditOptions): StepAuditor {
  const auditor = new StepAuditor(world, map, options);
  const plain = map.format === "plain";
  const others: Line[] = [];
  let heading: Line | undefined;
  let stepsBegun = false;

  /** False where the text holds no steps. */
  function takeSteps(text: string, line: number, expected: boolean): boolean {
    if (plain) {
      const action = plainAction(text);
      if (action) auditor.readLogLine(text, action, line);
      return action !== undefined;
    }
    if (!holdsSteps(text, reader.cut) && !(expected && !PROSE.test(text))) return false;
    auditor.readLetters(text, line, reader.cut);
    while (reader.cut && !auditor.stopped) auditor.readLetters(reader.nextLine() ?? "", line, reader.cut);
    return true;
  }

  function noteMisplaced(claimed: string, line: number, why: string): void {
    auditor.note({ ...MISPLACED_STEPS, message: `${quoted(claimed)} ${why}.`, line, claimed });
  }

  for (let strays = 0; !auditor.stopped && strays <= MOST_STRAY_LINES; ) {
    const text = (heading ? reader.nextText() : reader.nextLine())?.trimEnd();
    if (text === undefined) break;
    const { line } = reader;
    const [, announcement, rest] = (!heading && HEADING.exec(text)) || [];
    if (announcement) {
      heading = { line, text: announcement };
      if (stepsBegun) noteMisplaced(text, line, "follows the steps, and belongs above them");
      if (!rest) continue;
      stepsBegun = takeSteps(rest, line, true);
      if (stepsBegun) noteMisplaced(text, line, "holds steps, which belong on the next line");
      else heading = { line, text };
    } else if (takeSteps(text, line, heading !== undefined && !stepsBegun)) {
      if (!plain && stepsBegun) noteMisplaced(text, line, "follows the line of steps, which must end the file");
      else if (!plain && heading && line > Math.max(heading.line, others.at(-1)?.line ?? 0) + 1) {
        const message = "The steps must stand on the line just below their heading.";
        auditor.note({ ...EXTRA_LINE, message, line: heading.line + 1, claimed: "" });
      }
      stepsBegun = true;
    } else {
      strays++;
      if (plain && heading && !/[=:]/.test(text)) auditor.noteStrayLogLine(text, line);
      else others.push({ line, text });
    }
  }
  new HeadAuditor(auditor).judge(others, heading, reader.line, options.report);
  return auditor;
}
