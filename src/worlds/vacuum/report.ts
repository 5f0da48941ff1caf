import type { Reporter } from "../../core/contract/audit.js";
import { UNREACHED } from "../../core/grid/grid.js";
import { counted, decodeText, grouped, listed } from "../../core/text/text.js";
import { staysToCharge, withinReach } from "./ample-steps.js";
import type { VacuumGame } from "./game.js";
import { distancesFromDock, type HouseFormat, type VacuumAction } from "./house.js";

/** The forms of a `.house` report. The short one has no `InDock` and no `Score`. */
export const REPORT_FORMS = ["full", "short"] as const;
export type ReportForm = (typeof REPORT_FORMS)[number];
export const ONLY_HOUSE_IS_SHORT = "Only the .house format has a short report. Leave out --report.";

/** The lines of a report that come before its steps. */
export function reportHead(game: VacuumGame, form: ReportForm = "full"): string[] {
  const { steps, dirtLeft, docked, outcome } = game;
  if (game.map.format === "plain") {
    return [
      `Mission: ${docked && dirtLeft === 0 ? "Success" : "Failure"}`,
      `Total number of steps: ${steps}`,
      `Total dirt left: ${dirtLeft}`,
      `Battery exhausted: ${game.battery === 0 ? "True" : "False"}`,
      "Steps log:",
    ];
  }
  return [
    `NumSteps = ${steps}`,
    `DirtLeft = ${dirtLeft}`,
    `Status = ${outcome === "finished" ? "FINISHED" : outcome === "dead" ? "DEAD" : "WORKING"}`,
    ...(form === "full" ? [`InDock = ${docked ? "TRUE" : "FALSE"}`, `Score = ${game.score}`] : []),
    "Steps:",
  ];
}

/** The names of the figures in the head of a report. */
export const figureNames = (format: HouseFormat, form?: string): string[] =>
  format === "plain"
    ? ["Mission", "Total number of steps", "Total dirt left", "Battery exhausted"]
    : ["NumSteps", "DirtLeft", "Status", ...(form === "short" ? [] : ["InDock", "Score"])];

/** A step's line in a plain report. */
export function plainStep(action: VacuumAction, docked: boolean): string {
  return action !== "s" ? `Move: ${action}` : docked ? "Charge" : "Clean";
}

/** Stands for a stay on the dock in the log. */
const CHARGE = "c";
const BLOCK = 65_536;

/** The figures come first in a report, so the steps wait for them, at a byte each. */
export function reportMission(
  game: VacuumGame,
  write: (text: string) => void,
  form?: ReportForm,
): Reporter<VacuumAction> {
  const blocks: Uint8Array[] = [];
  let logged = 0;
  return {
    follow(action) {
      if (game.steps === logged) return;
      if (logged % BLOCK === 0) blocks.push(new Uint8Array(BLOCK));
      blocks[blocks.length - 1][logged++ % BLOCK] = (action === "s" && game.docked ? CHARGE : action).charCodeAt(0);
    },
    finish() {
      const plain = game.map.format === "plain";
      write(`${reportHead(game, form).join("\n")}\n`);
      for (const [index, block] of blocks.entries()) {
        const letters = decodeText(block.subarray(0, logged - index * BLOCK));
        write(plain ? letters.replace(/./g, plainLine) : letters.replaceAll(CHARGE, "s"));
      }
      if (!plain) write(game.outcome === "finished" ? "F\n" : "\n");
      return true;
    },
  };
}

const plainLine = (letter: string): string =>
  `${letter === CHARGE ? plainStep("s", true) : plainStep(letter as VacuumAction, false)}\n`;

/** Whether a file that starts with this text is a report. */
export const looksLikeReport = (start: string): boolean =>
  /^(Mission: (Success|Failure)\r?\nTotal number of steps:|NumSteps = \d+\r?\nDirtLeft =)/.test(start);

export function explainMission(game: VacuumGame): string {
  const left = dirtLeftByReason(game).map(({ amount, reason }) => `${grouped(amount)} ${reason}`);
  return `${ending(game)} ${left.length === 0 ? "The house is clean." : `Dirt left: ${listed(left)}.`}`;
}

function ending({ outcome, steps, docked }: VacuumGame): string {
  const after = `after ${counted(steps, "step")}`;
  const place = docked ? "on its dock" : "away from its dock";
  if (outcome === "failed") return `The agent failed ${after}.`;
  if (outcome === "dead") return `The battery died ${after}, ${place}.`;
  if (outcome === "finished") return `The robot finished ${place} ${after}.`;
  return `The limit of ${counted(steps, "step")} came with the robot ${place}.`;
}

export function dirtLeftByReason(game: VacuumGame): { amount: number; reason: string }[] {
  const { map, dirt, dirtLeft, steps, outcome, battery, chargeRate } = game;
  if (dirtLeft === 0) return [];
  let [walledOff, tooFar, nearest] = [0, 0, Number.POSITIVE_INFINITY];
  distancesFromDock(map).forEach((moves, cell) => {
    if (dirt[cell] === 0) return;
    if (moves === UNREACHED) walledOff += dirt[cell];
    else if (!withinReach(moves, map.maxBattery)) tooFar += dirt[cell];
    else nearest = Math.min(nearest, moves);
  });
  const trip = 2 * nearest + 1;
  const fullCharge = chargeRate.units && staysToCharge(map.maxBattery, chargeRate);
  let why = "within reach but not cleaned";
  if (outcome !== "failed" && outcome !== "dead") {
    if (chargeRate.units === 0 && battery < trip) why = "for lack of battery, which never charges";
    // Steps are to blame where those left would not cover a full charge and a trip to the nearest dirt.
    else if (map.maxSteps - steps <= fullCharge + trip) why = "for lack of steps";
  }
  return [
    { amount: walledOff, reason: "walled off" },
    { amount: tooFar, reason: "beyond the battery's reach" },
    { amount: dirtLeft - walledOff - tooFar, reason: why },
  ].filter(({ amount }) => amount > 0);
}
