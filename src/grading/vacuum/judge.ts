import { join } from "node:path";
import type { Rules } from "../../core/contract/rules.js";
import { linesOf, visible } from "../../core/text/text.js";
import { auditMission } from "../../worlds/vacuum/audit.js";
import type { House } from "../../worlds/vacuum/house.js";
import { vacuum } from "../../worlds/vacuum/index.js";
import { reportHead } from "../../worlds/vacuum/report.js";
import type { Execution, Verdict } from "../course.js";
import { withOutputText } from "../output-text.js";
import { describeFinding, difference, falseLine, fileDifference } from "../show.js";

/** The new file that reads as a report, whatever its name. */
export function evidentReport({ created }: Execution): string | undefined {
  return [...created].find(([, start]) => /^(NumSteps|Mission)\b/i.test(start))?.[0];
}

/** The file that the program was told to write, or else the likeliest of those that it made. */
function reportOf(execution: Execution): string | undefined {
  const { created, output } = execution;
  if (output !== undefined) return created.has(output) ? output : undefined;
  const names = [...created.keys()].filter((name) => !/err|log/i.test(name));
  return evidentReport(execution) ?? names.find((name) => /out/i.test(name)) ?? names[0];
}

export function judgeMission(house: House, execution: Execution, rules: Rules | undefined): Verdict {
  const report = reportOf(execution);
  if (report === undefined) {
    const files = fileDifference([execution.output ?? "<report>"], execution.created.keys());
    return { faults: [`The house is valid, but ${execution.output ?? "a report"} was not written.`, ...files] };
  }
  const { finding, game } = withOutputText(join(execution.folder, report), (text) =>
    auditMission(vacuum, house, text, { rules }),
  );
  if (!finding) return { faults: [], score: game.score };
  const head = reportHead(game);
  const written = [...linesOf(execution.created.get(report) ?? "")].slice(0, head.length);
  const diff = finding.figure ? difference("The head of the report", head, written) : falseLine(finding);
  return { faults: [...describeFinding(report, finding), ...diff] };
}

/** A house, and a program's run in it. */
type Mission = readonly [house: House, execution: Execution];

/**
 * A battery that never charges makes no line of a report false, and a poor algorithm may stop after one charge too.
 * What tells them apart is a robot that goes on with a battery whose share is whole, but not with a smaller one.
 */
export function judgeCharging(small: Mission, whole: Mission, rules: Rules | undefined): Verdict {
  const verdict = judgeMission(...small, rules);
  const [{ maxBattery }] = small;
  if (verdict.faults.length > 0 || vacuum.start(small[0], undefined, rules).chargeRate.units === 0) return verdict;
  const [withSmall, withWhole] = [small, whole].map(([house, execution]) => {
    const { game } = auditMission(vacuum, house, execution.created.get(reportOf(execution) ?? "") ?? "", { rules });
    const cleaned = game.dirtAtStart - game.dirtLeft;
    return { cleaned, dead: game.outcome === "dead", recharged: cleaned >= house.maxBattery };
  });
  if (withSmall.cleaned === 0 || withSmall.dead || withSmall.recharged || !withWhole.recharged) return verdict;
  return {
    faults: [
      `With a battery of ${whole[0].maxBattery} the robot recharges, and cleans ${withWhole.cleaned} dirt. ` +
        `With this one of ${maxBattery} it cleans ${withSmall.cleaned}, which takes no recharging.`,
      "Does charging drop the fraction? Each stay adds an exact share of the battery, even where that is under 1.",
    ],
  };
}

/** Programs word their errors as they like, so a refusal counts only from one that does not refuse everything. */
export function judgeBadHouse(execution: Execution, control: Execution): Verdict {
  // The control shows what the program calls its report, and what it logs on any run.
  const usual = evidentReport(control);
  const left = [execution.output, usual, evidentReport(execution)].find((name) => name && execution.created.has(name));
  if (left)
    return {
      faults: [`A bad file must leave no report, but ${visible(left)} was left.`, ...fileDifference([], [left])],
    };
  const logged = [...execution.created].filter(([name, start]) => start !== control.created.get(name));
  const said = [execution.stdout, execution.stderr, ...logged.map(([, start]) => start)].some(
    (text) => text.trim() !== "",
  );
  if (!said) {
    const silence = difference("Its output", ["<message>"], []);
    return { faults: ["A bad file must get an error message, but none was given.", ...silence] };
  }
  return { faults: usual ? [] : ["It writes no report for a valid house either, so this refusal shows nothing."] };
}
