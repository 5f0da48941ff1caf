import { join } from "node:path";
import type { ChargeRate } from "../../core/audit.js";
import { actionsOf, type Replay } from "../../core/replay.js";
import { counted, linesOf, visible } from "../../core/text.js";
import { auditMission } from "../../worlds/vacuum/audit.js";
import type { House, VacuumAction } from "../../worlds/vacuum/house.js";
import { vacuum } from "../../worlds/vacuum/index.js";
import { reportHead } from "../../worlds/vacuum/report.js";
import type { Trial, Verdict } from "../course.js";
import { withOutputText } from "../output-text.js";
import { describeFinding, difference, falseLine } from "../show.js";

/** The new file that reads as a report, whatever its name. */
export function evidentReport({ created }: Trial): string | undefined {
  return [...created].find(([, start]) => /^(NumSteps|Mission)\b/i.test(start))?.[0];
}

/** The file that the program was told to write, or else the likeliest of those that it made. */
function reportOf(trial: Trial): string | undefined {
  const { created, output } = trial;
  if (output !== undefined) return created.has(output) ? output : undefined;
  const names = [...created.keys()].filter((name) => !/err|log/i.test(name));
  return evidentReport(trial) ?? names.find((name) => /out/i.test(name)) ?? names[0];
}

export interface MissionRules {
  readonly chargeRate?: ChargeRate;
  /** The house takes more than one battery, so a robot that waits on its dock should be seen to gain by it. */
  readonly provesCharging?: boolean;
}

export function judgeMission(house: House, trial: Trial, { chargeRate, provesCharging }: MissionRules): Verdict {
  const report = reportOf(trial);
  if (report === undefined)
    return { faults: [`The house is valid, but ${trial.output ?? "a report"} was not written.`] };
  const record = provesCharging && chargeRate?.(house.maxBattery).units !== 0 ? report : undefined;
  const { finding, game, replay } = withOutputText(join(trial.folder, report), (text) =>
    auditMission(vacuum, house, text, { chargeRate, record }),
  );
  if (!finding) return { faults: replay ? idleCharging(house, replay) : [], score: game.score };
  const head = reportHead(game);
  const written = [...linesOf(trial.created.get(report) ?? "")].slice(0, head.length);
  const diff = finding.figure ? difference("The head of the report", head, written) : falseLine(finding);
  return { faults: [...describeFinding(report, finding), ...diff] };
}

/** A battery that never charges makes no line of a report false. It shows as a wait from which nothing comes. */
function idleCharging(house: House, replay: Replay): string[] {
  const game = vacuum.start(house);
  let [spent, waited] = [0, 0];
  for (const action of actionsOf(replay)) {
    if (action === "s" && game.docked) waited += Number(spent > 0);
    else if (action !== "F") spent++;
    game.step(action as VacuumAction);
  }
  if (waited === 0 || spent > house.maxBattery || game.outcome === "dead") return [];
  return [
    `The robot stayed on its dock for ${counted(waited, "step")}, yet used no more than its first ${house.maxBattery} of battery.`,
    "Does charging drop the fraction? Each stay adds an exact share of the battery, even where that is under 1.",
  ];
}

/** Programs word their errors as they like, so a refusal counts only from one that does not refuse everything. */
export function judgeBadHouse(trial: Trial, control: Trial): Verdict {
  // The control shows what the program calls its report, and what it logs on any run.
  const usual = evidentReport(control);
  const left = [trial.output, usual, evidentReport(trial)].find((name) => name && trial.created.has(name));
  if (left) return { faults: [`A bad file must leave no report, but ${visible(left)} was left.`] };
  const logged = [...trial.created].filter(([name, start]) => start !== control.created.get(name));
  const said = [trial.stdout, trial.stderr, ...logged.map(([, start]) => start)].some((text) => text.trim() !== "");
  if (!said) return { faults: ["A bad file must get an error message, but none was given."] };
  return { faults: usual ? [] : ["It writes no report for a valid house either, so this refusal shows nothing."] };
}
