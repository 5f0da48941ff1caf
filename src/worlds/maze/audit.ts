import type { Audit, AuditOptions, Discrepancy } from "../../core/contract/audit.js";
import type { World } from "../../core/contract/world.js";
import { Auditor } from "../../core/play/auditor.js";
import { OutputReader, type OutputText } from "../../core/text/output-reader.js";
import { counted, grouped, quoted } from "../../core/text/text.js";
import type { MazeGame } from "./game.js";
import type { MazeTypes } from "./index.js";
import { ACTIONS, type Maze, type MazeAction } from "./maze.js";
import { MazeScene } from "./scene.js";

const STEPS: ReadonlySet<string | undefined> = new Set(ACTIONS);
const isStep = (text: string | undefined): text is MazeAction => STEPS.has(text);

export function auditMaze(
  world: World<MazeTypes>,
  map: Maze,
  output: OutputText,
  options: AuditOptions = {},
): Audit<MazeGame> {
  const game = world.start(map, undefined, options.rules);
  const auditor = new Auditor(world, map, game, options);
  const reader = new OutputReader(output);
  let text = reader.nextLine();
  for (; isStep(text) && game.outcome === undefined; text = reader.nextLine()) auditor.take(text);
  return auditor.conclude(falseMark(game, text, reader.line) ?? afterMark(reader), () => new MazeScene(game));
}

/** What is wrong with the line that follows the last step taken. */
function falseMark(game: MazeGame, claimed: string | undefined, line: number): Discrepancy | undefined {
  const truth = game.outcome && (game.won ? "!" : "X");
  if (claimed !== undefined && claimed === truth) return undefined;
  const state = stateOf(game);
  if (isStep(claimed)) {
    const step = game.steps + 1;
    return { message: `Step ${grouped(step)} comes after the end: ${state}.`, line, step, claimed, truth };
  }
  return { message: complaint(claimed, line, state), line, figure: "mark", claimed, truth };
}

function stateOf({ outcome, steps, map }: MazeGame): string {
  const limit = counted(map.maxSteps, "step");
  if (outcome === "solved") return `the treasure is found at step ${grouped(steps)}, so "!" belongs here`;
  if (outcome === "unsolved") return `the limit of ${limit} is reached without the treasure, so "X" belongs here`;
  return `after ${grouped(steps)} of ${limit} the player is not on the treasure, so the game goes on`;
}

function complaint(claimed: string | undefined, line: number, state: string): string {
  if (claimed === undefined) return line === 1 ? "The file is empty." : `The file ends with no mark: ${state}.`;
  if (claimed === "!") return `"!" claims the treasure, but ${state}.`;
  if (claimed === "X") return `"X" claims that the steps ran out, but ${state}.`;
  const padded = claimed !== claimed.trim() ? " A line may hold no white space." : "";
  return `${quoted(claimed)} is not a step (U, R, D, L or B) or a mark (! or X), each alone on its line.${padded}`;
}

function afterMark(reader: OutputReader): Discrepancy | undefined {
  const claimed = reader.nextText();
  if (claimed === undefined) return undefined;
  return { message: `${quoted(claimed)} follows the mark, which must end the file.`, line: reader.line, claimed };
}
