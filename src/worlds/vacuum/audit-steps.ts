import { EXTRA_LINE, type FaultKind, STEP_SPELLING } from "../../core/contract/audit.js";
import { Auditor } from "../../core/play/auditor.js";
import { counted, grouped, quoted } from "../../core/text/text.js";
import { ACTIONS, MOVES, type VacuumAction } from "./house.js";
import { plainStep } from "./report.js";
import type { VacuumTypes } from "./world.js";

export const NO_BATTERY: FaultKind = {
  kind: "battery",
  part: "game",
  title: "The steps need more battery than the rules give.",
};
const INTO_A_WALL: FaultKind = { kind: "into-a-wall", part: "game", title: "The steps lead into a wall." };
const PAST_THE_END: FaultKind = {
  kind: "past-the-end",
  part: "game",
  title: "The steps go on after the mission's end.",
};
const NOT_A_STEP: FaultKind = { kind: "not-a-step", part: "game", title: "The steps hold something that is no step." };
const STAY_NAME: FaultKind = {
  kind: "stay-name",
  part: "layout",
  title: "A stay has the wrong name: it is Charge on the dock, and Clean off it.",
};

const PLAIN_STEPS = new Map<string, VacuumAction>([
  ...MOVES.map((move) => [plainStep(move, false), move] as const),
  [plainStep("s", false), "s"],
  [plainStep("s", true), "s"],
]);

/** The other ways in which a program may spell a step, in lower case. */
const SPELLINGS = new Map<string, VacuumAction>([
  ...MOVES.map((move) => [move.toLowerCase(), move] as const),
  ...Object.entries({ north: "N", east: "E", south: "S", west: "W", finish: "F", f: "F" } as const),
  ...["stay", "clean", "charge"].map((word) => [word, "s"] as const),
]);
const WORD = /north|east|south|west|stay|finish/gi;
const TOKEN = RegExp(`${WORD.source}|[^ \\t]`, "gi");
const LONGEST_TOKEN = "finish".length;
const isAction = (text: string): text is VacuumAction => (ACTIONS as readonly string[]).includes(text);

/** The action that a line of a plain log stands for, however it is spelt. */
export function plainAction(text: string): VacuumAction | undefined {
  const exact = PLAIN_STEPS.get(text);
  if (exact) return exact;
  const [, move, word = ""] = /^\s*(move\W*)?([a-z]+)\W*$/i.exec(text) ?? [];
  const action = !move && word === "s" ? "s" : SPELLINGS.get(word.toLowerCase());
  return action === "F" ? undefined : action;
}

/** Whether a line of a `.house` report holds nothing but steps. Its end may be cut short, within a word. */
export const holdsSteps = (text: string, cut: boolean): boolean =>
  text !== "" && !/[^NESWF ,;\t]/i.test(text.replace(WORD, "").slice(0, cut ? -LONGEST_TOKEN : undefined));

/** Takes the steps of a report, in either format. */
export class StepAuditor extends Auditor<VacuumTypes> {
  /** How the robot last left the dock, or stands on it. */
  private readonly departure = { steps: 0, battery: 0, stays: 0 };
  /** The end of one part of a long line, which may be the start of a word. */
  private carried = "";

  /** Takes a line of a plain log. */
  readLogLine(claimed: string, action: VacuumAction, line: number): void {
    const { game } = this;
    const truth = plainStep(action, game.docked);
    if (claimed !== truth && game.outcome === undefined) {
      const misnamed = PLAIN_STEPS.has(claimed);
      const why = misnamed ? `the robot is ${game.docked ? "on" : "off"} the dock, where a stay is` : "it is spelt";
      this.noteStep(misnamed ? STAY_NAME : STEP_SPELLING, claimed, `${why} "${truth}"`, line, truth);
    }
    this.attempt(action, claimed, line);
  }

  noteStrayLogLine(claimed: string, line: number): void {
    this.noteStep(EXTRA_LINE, claimed, "a step is Move: N, Move: E, Move: S, Move: W, Clean or Charge", line);
  }

  /** Takes a row of `.house` steps. @param continues Whether the next part of this line follows. */
  readLetters(part: string, line: number, continues: boolean): void {
    const text = this.carried + part;
    this.carried = "";
    if (/^[NESWsF]*$/.test(text)) {
      for (let at = 0; at < text.length && !this.stopped; at++) this.attempt(text[at] as VacuumAction, text[at], line);
      return;
    }
    for (const { 0: claimed, index } of text.matchAll(TOKEN)) {
      if (this.stopped) return;
      if (continues && index > text.length - LONGEST_TOKEN) {
        this.carried = text.slice(index);
        return;
      }
      const action = isAction(claimed) ? claimed : SPELLINGS.get(claimed.toLowerCase());
      if (action !== claimed) {
        const fault = action || /[,;]/.test(claimed) ? STEP_SPELLING : NOT_A_STEP;
        this.noteStep(fault, claimed, "a step is N, E, S, W or s, and F finishes", line, action);
      }
      if (action) this.attempt(action, claimed, line);
    }
  }

  /** Takes a step, or notes why it cannot be taken. */
  private attempt(action: VacuumAction, claimed: string, line: number): void {
    const { game, departure } = this;
    const { outcome, steps, map, battery } = game;
    if (outcome === "dead") {
      this.noteBattery(claimed, `the battery died at step ${grouped(steps)}, away from the dock`, line);
    } else if (outcome === "finished") {
      const how = map.format === "plain" ? "the house clean and the robot on the dock" : "F";
      this.noteStep(PAST_THE_END, claimed, `the mission ended after ${counted(steps, "step")}, with ${how}`, line);
    } else if (outcome || (steps === map.maxSteps && action !== "F")) {
      this.noteStep(PAST_THE_END, claimed, `the mission ended at the limit of ${counted(steps, "step")}`, line);
    } else {
      if (game.docked) {
        departure.stays = steps > 0 && departure.steps === steps - 1 ? departure.stays + 1 : 0;
        departure.steps = steps;
        departure.battery = battery;
      }
      this.take(action);
      if (!game.failure) return;
      const why = `that move cannot be made. ${game.failure.message.replace(/\.$/, "")}`;
      if (game.observation.walls.includes(action)) this.noteStep(INTO_A_WALL, claimed, why, line);
      else this.noteBattery(claimed, why, line);
    }
  }

  private noteBattery(claimed: string, why: string, line: number): void {
    const { map, chargeRate } = this.game;
    const { steps, battery, stays } = this.departure;
    const figures =
      `The battery holds ${grouped(map.maxBattery)}, a step off the dock takes 1, and a stay on it adds ` +
      `${Number((chargeRate.units / chargeRate.steps).toFixed(3))}. The robot was last on the dock after ` +
      `${counted(steps, "step")}, where ${counted(stays, "stay")} had left it with ${grouped(battery)}`;
    this.noteStep(NO_BATTERY, claimed, `${why}. ${figures}`, line);
  }

  private noteStep(fault: FaultKind, claimed: string, why: string, line: number, truth?: string): void {
    if (this.noted.has(fault.kind)) return;
    const { steps } = this.game;
    const message = `After ${counted(steps, "step")} comes ${quoted(claimed)}, but ${why}.`;
    this.note({ ...fault, message, line, step: steps + 1, claimed, truth });
  }
}
