import type { AuditOptions } from "../../core/contract/audit.js";
import { counted, visible } from "../../core/text/text.js";
import { withinReach } from "../../worlds/vacuum/ample-steps.js";
import { auditMission } from "../../worlds/vacuum/audit.js";
import type { VacuumGame } from "../../worlds/vacuum/game.js";
import { distancesFromDock, type House } from "../../worlds/vacuum/house.js";
import { vacuum } from "../../worlds/vacuum/index.js";
import { figureNames } from "../../worlds/vacuum/report.js";
import type { Control, Execution } from "../course.js";
import { type JudgedFile, judgeFile, leftOutput, notWritten, playedBadInput } from "../judge.js";
import { difference, fileDifference } from "../show.js";
import type { CaseFault } from "../verdict.js";
import { costs, ENDING, faultOf, type Verdict, WHOLE_CASE } from "../verdict.js";

const REPORT = { game: 40, layout: 15, files: 5, ...ENDING };
/** What a report's figures share. */
const FIGURES = 30;
const REFUSAL = { refusal: 50, message: 30, files: 10, ...ENDING };

const noCharging = faultOf("charging-drops-the-fraction", ["game"], "A small battery does not charge.");
const idle = faultOf("nothing-cleaned", WHOLE_CASE, "The robot cleans nothing, even in an easy house.");
const leavesDirt = faultOf(
  "dirt-left",
  WHOLE_CASE,
  "The robot leaves dirt in a tiny house, with ample steps and battery.",
);
const silent = faultOf("no-message", ["message"], "A bad house gets no message.");
const refusesAll = faultOf("no-output-file", WHOLE_CASE, "A valid map gets no output file.");

/** Whether a file that starts with this text is a report, be it laid out wrongly. */
export const readsAsReport = (start: string): boolean =>
  /^\s*(num\W*_?steps|dirt\W*_?left|total (number of steps|dirt left))\W+\d/im.test(start);

const fileThat = ({ created }: Execution, test: (start: string) => boolean): string | undefined =>
  [...created].find(([, start]) => test(start))?.[0];

/** The new file that opens as a report does, whatever its name. */
export const evidentReport = (execution: Execution): string | undefined =>
  fileThat(execution, (start) => /^(NumSteps|Mission)\b/i.test(start));

/** The file that the program was told to write, or else the one that reads as a report. */
function reportOf(execution: Execution): string | undefined {
  const { created, output } = execution;
  if (output !== undefined && created.has(output)) return output;
  return evidentReport(execution) ?? fileThat(execution, readsAsReport);
}

/** A false game is a fault already, and the robot may well have cleaned after its first false step. */
export function nothingCleaned({ game, playable }: JudgedFile): CaseFault | undefined {
  const { map, dirt, dirtLeft, dirtAtStart, steps } = game as VacuumGame;
  if (!playable || dirtLeft < dirtAtStart) return undefined;
  const reach = Math.min(map.maxBattery, map.maxSteps);
  const could = distancesFromDock(map).some((moves, cell) => dirt[cell] > 0 && withinReach(moves, reach));
  return could ? idle(`Dirt lies within its reach, but it cleaned none in ${counted(steps, "step")}.`) : undefined;
}

function dirtLeftIn({ game, playable }: JudgedFile): CaseFault | undefined {
  const { dirtLeft, steps } = game as VacuumGame;
  return playable && dirtLeft > 0
    ? leavesDirt(`After ${counted(steps, "step")}, ${dirtLeft} dirt was left.`)
    : undefined;
}

/** @param thorough Whether a game is fruitless unless it cleans the whole house. */
export function judgeReport(house: House, execution: Execution, options: AuditOptions, thorough = false): Verdict {
  const figures = figureNames(house.format, options.report);
  const parts = { ...REPORT, ...Object.fromEntries(figures.map((name) => [name, FIGURES / figures.length])) };
  const path = reportOf(execution);
  const { output = path ?? "<report>", created } = execution;
  const faults = path === output ? [] : [notWritten(output, execution, path)];
  if (path === undefined) return { parts, faults, answer: "" };
  const file = judgeFile([vacuum, house], path, execution, figures, options);
  return {
    parts,
    faults: [...faults, ...file.faults],
    answer: created.get(path) ?? "",
    score: file.game.score,
    played: file.played,
    fruitless: nothingCleaned(file) ?? (thorough ? dirtLeftIn(file) : undefined),
  };
}

/** A house, and a program's run in it. */
type RunInHouse = readonly [house: House, execution: Execution];

/**
 * A battery that never charges makes no line of a report false, and a poor algorithm may stop after one charge too.
 * What tells them apart is a robot that goes on with a battery whose share is whole, but not with a smaller one.
 */
export function judgeCharging(small: RunInHouse, whole: RunInHouse, options: AuditOptions): Verdict {
  const verdict = judgeReport(...small, options);
  const [house] = small;
  const charges = vacuum.start(house, undefined, options.rules).chargeRate.units > 0;
  if (!charges || verdict.faults.some((fault) => costs(fault, "game"))) return verdict;
  const [withSmall, withWhole] = [small, whole].map(([house, execution]) => {
    const { game } = auditMission(vacuum, house, execution.created.get(reportOf(execution) ?? "") ?? "", options);
    const cleaned = game.dirtAtStart - game.dirtLeft;
    return { cleaned, dead: game.outcome === "dead", recharged: cleaned >= house.maxBattery };
  });
  if (withSmall.cleaned === 0 || withSmall.dead || withSmall.recharged || !withWhole.recharged) return verdict;
  const fault = noCharging(
    `With a battery of ${whole[0].maxBattery} the robot recharges, and cleans ${withWhole.cleaned} dirt. ` +
      `With this one of ${house.maxBattery} it cleans ${withSmall.cleaned}, which takes no recharging.`,
    "Does charging drop the fraction? Each stay adds exactly what the rule says, even where that is under 1.",
  );
  return { ...verdict, faults: [...verdict.faults, fault] };
}

/** Programs word their errors as they like, so a refusal counts only from one that does not refuse everything. */
export function judgeBadHouse(execution: Execution, control?: Control): Verdict {
  const { created, stdout, stderr } = execution;
  // The control shows what the program calls its report, and what it logs on any run.
  const usual = control && (evidentReport(control) ?? fileThat(control, readsAsReport));
  const verdict = (faults: CaseFault[]): Verdict => ({ parts: REFUSAL, faults, answer: "" });
  const faults: CaseFault[] = [];
  const left = [execution.output, usual, evidentReport(execution)].find((name) => name && created.has(name));
  if (left) {
    const details = [`A bad file must leave no report, but ${visible(left)} was left.`, ...fileDifference([], [left])];
    if (readsAsReport(created.get(left) ?? "")) return verdict([playedBadInput(...details)]);
    faults.push(leftOutput(...details));
  }
  const logged = [...created].filter(([name, start]) => start !== control?.created.get(name));
  if ([stdout, stderr, ...logged.map(([, start]) => start)].every((text) => text.trim() === "")) {
    faults.push(
      silent(
        "A bad file must get an error message, but none was given.",
        ...difference("Its output", ["<message>"], []),
      ),
    );
  }
  if (usual) return verdict(faults);
  const unproven = refusesAll("It writes no report for a valid house either, so this refusal shows nothing.");
  return verdict([...faults, { ...unproven, indirect: true }]);
}
