import type { Audit, AuditOptions, Discrepancy } from "../../core/contract/audit.js";
import type { World } from "../../core/contract/world.js";
import { Auditor } from "../../core/play/auditor.js";
import { OutputReader, type OutputText } from "../../core/text/output-reader.js";
import { counted, grouped, quoted } from "../../core/text/text.js";
import type { VacuumGame } from "./game.js";
import { ACTIONS, type House, MOVES, type VacuumAction } from "./house.js";
import type { VacuumTypes } from "./index.js";
import { plainStep, reportHead } from "./report.js";
import { VacuumScene } from "./scene.js";

type Mission = Auditor<VacuumTypes>;

/** Where the score stands in the head of a `.house` report. */
const SCORE = 4;

/** Steps are judged before figures, since the true figures follow from the steps. */
export function auditMission(
  world: World<VacuumTypes>,
  map: House,
  output: OutputText,
  options: AuditOptions = {},
): Audit<VacuumGame> {
  const plain = map.format === "plain";
  const game = world.start(map, undefined, options.rules);
  const mission = new Auditor(world, map, game, options);
  const reader = new OutputReader(output);
  const head = reportHead(game).map(() => reader.nextLine()?.trimEnd());
  const discrepancy =
    misshapenHead(game, head) ??
    (plain ? falseLogLine(mission, reader) : falseLetter(mission, reader)) ??
    falseFigure(mission, head);
  return mission.conclude(discrepancy, () => new VacuumScene(game));
}

/** A line of the head, as its name (with the sign that follows it) and its value. */
function partsOf(text: string): [name: string, value: string] {
  const [, name, value] = text.match(/^(.*?(?: = |: |$))(.*)$/s) ?? ["", text, ""];
  return [name, value.replace(/^0+(?=\d)/, "")];
}

function misshapenHead(game: VacuumGame, head: readonly (string | undefined)[]): Discrepancy | undefined {
  for (const [index, model] of reportHead(game).entries()) {
    const [name, value] = partsOf(model);
    const claimed = head[index];
    if (claimed !== undefined && partsOf(claimed)[0].toLowerCase() === name.toLowerCase()) continue;
    const line = index + 1;
    const format = game.map.format === "plain" ? "plain" : ".house";
    const found = claimed !== undefined ? `not ${quoted(claimed)}` : `but the file ${index ? "ends" : "is empty"}`;
    const message = `Line ${line} of a report in the ${format} format is "${name}${value && "<value>"}", ${found}.`;
    return { message, line, claimed };
  }
  return undefined;
}

const PLAIN_STEPS = new Map<string, VacuumAction>([
  ...MOVES.map((move) => [plainStep(move, false), move] as const),
  [plainStep("s", false), "s"],
  [plainStep("s", true), "s"],
]);

function falseLogLine(mission: Mission, reader: OutputReader): Discrepancy | undefined {
  const { game } = mission;
  for (let text = reader.nextText(); text !== undefined; text = reader.nextText()) {
    const claimed = text.trimEnd();
    const action = PLAIN_STEPS.get(claimed);
    const step = game.steps + 1;
    const truth = action && plainStep(action, game.docked);
    if (action && game.outcome === undefined && claimed !== truth) {
      const fault = `the robot is ${game.docked ? "on" : "off"} the dock, where a stay is "${truth}"`;
      return { ...falseStep(step, claimed, fault, reader.line), truth };
    }
    const fault = action ? attempt(mission, action) : "a step is Move: N, Move: E, Move: S, Move: W, Clean or Charge";
    if (fault) return falseStep(step, claimed, fault, reader.line);
  }
  // A plain log does not show a finish, so one that stops early stands for it.
  if (game.outcome === undefined) mission.take("F");
  return undefined;
}

function falseLetter(mission: Mission, reader: OutputReader): Discrepancy | undefined {
  const line = reader.line + 1;
  for (let letter = reader.nextLetter(); letter !== undefined; letter = reader.nextLetter()) {
    if (letter === " " || letter === "\t") continue;
    const action = letter as VacuumAction;
    const step = mission.game.steps + 1;
    const fault = ACTIONS.includes(action) ? attempt(mission, action) : "a step is N, E, S, W or s, and F finishes";
    if (fault) return falseStep(step, letter, fault, line);
  }
  const claimed = reader.nextText();
  if (claimed === undefined) return undefined;
  return {
    message: `${quoted(claimed)} follows the line of steps, which must end the file.`,
    line: reader.line,
    claimed,
  };
}

function falseStep(step: number, claimed: string, fault: string, line: number): Discrepancy {
  return { message: `Step ${grouped(step)} is ${quoted(claimed)}, but ${fault}.`, line, step, claimed };
}

/** Takes a step, or says why it cannot be taken. */
function attempt(mission: Mission, action: VacuumAction): string | undefined {
  const { game } = mission;
  const { outcome, steps, map } = game;
  if (outcome === "dead") return `the battery died at step ${grouped(steps)}, away from the dock`;
  if (outcome === "finished") {
    const how = map.format === "plain" ? "the house clean and the robot on the dock" : "F";
    return `the mission ended after ${counted(steps, "step")}, with ${how}`;
  }
  if (outcome || (steps === map.maxSteps && action !== "F")) {
    return `the mission ended at the limit of ${counted(steps, "step")}`;
  }
  mission.take(action);
  return game.failure && `that move cannot be made. ${game.failure.message.replace(/\.$/, "")}`;
}

function falseFigure(mission: Mission, head: readonly (string | undefined)[]): Discrepancy | undefined {
  const { game } = mission;
  const claims = head.map((text) => partsOf(text ?? "")[1]);
  const note = game.outcome === undefined ? endWithoutFinish(mission, claims) : "";
  for (const [index, text] of reportHead(game).entries()) {
    const [name, truth] = partsOf(text);
    const claimed = claims[index];
    if (claimed === truth) continue;
    const figure = name.replace(/[ =:]+$/, "");
    const message = `${figure} is given as ${quoted(claimed)}, but the steps lead to "${truth}".`;
    return { message: /Status|Score/.test(figure) ? message + note : message, line: index + 1, figure, claimed, truth };
  }
  return undefined;
}

/** Ends a `.house` mission whose steps stop with no F, and returns what to tell a reader who is surprised. */
function endWithoutFinish(mission: Mission, claims: readonly string[]): string {
  const { game } = mission;
  const failure = { kind: "reported", message: "The report tells of an algorithm that failed here." };
  const failed = game.clone();
  failed.fail(failure);
  // Where the steps run out on the dock, only the score tells a last answer that was not F from a failure.
  if (game.steps === game.map.maxSteps && claims[SCORE] !== String(failed.score)) {
    mission.take("s");
    return " They do not end in F.";
  }
  game.fail(failure);
  return " They stop before the mission is over, with no F, as only an algorithm that failed leaves them.";
}
