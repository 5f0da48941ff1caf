import {
  type Audit,
  type AuditOptions,
  EXTRA_LINE,
  type FaultKind,
  NO_GAME,
  STEP_SPELLING,
} from "../../core/contract/audit.js";
import type { World } from "../../core/contract/world.js";
import { Auditor } from "../../core/play/auditor.js";
import { MOST_STRAY_LINES, OutputReader, type OutputText } from "../../core/text/output-reader.js";
import { counted, grouped, quoted } from "../../core/text/text.js";
import type { MazeGame } from "./game.js";
import { ACTIONS, type Maze, type MazeAction } from "./maze.js";
import { MazeScene } from "./scene.js";
import type { MazeTypes } from "./world.js";

const FALSE_GAME: FaultKind = {
  kind: "false-game",
  part: "game",
  title: "Under the rules, the steps in the output file do not end the game where the file ends it.",
};
const FALSE_MARK: FaultKind = {
  kind: "false-mark",
  part: "figure",
  title: "The output file ends in the wrong mark: ! is for a maze that was solved, and X for one that was not.",
};
const NO_MARK: FaultKind = { kind: "no-mark", part: "layout", title: "The output file lacks its last mark, ! or X." };
const SHARED_LINE: FaultKind = {
  kind: "steps-share-a-line",
  part: "layout",
  title: "Steps share a line, where each must have its own.",
};

const STEPS: ReadonlySet<string | undefined> = new Set(ACTIONS);
const isStep = (text: string | undefined): text is MazeAction => STEPS.has(text);

/** What a line can still be understood as: a step or mark in any letter case, a step's whole name, or a row of them. */
function tokensOf(line: string): string[] {
  const words = line.toUpperCase().replace(/\b(UP|RIGHT|DOWN|LEFT|BOOKMARK)\b/g, (word) => word[0]);
  const letters = words.replace(/[\s,;]/g, "");
  return /^[URDLB]*[!X]?$/.test(letters) ? [...letters] : [];
}

class MazeAuditor extends Auditor<MazeTypes> {
  private marked = false;

  read(reader: OutputReader): void {
    const { game } = this;
    for (let strays = 0; !this.stopped; ) {
      const text = this.marked ? reader.nextText() : reader.nextLine();
      if (text === undefined) break;
      if (isStep(text) && game.outcome === undefined) this.take(text);
      else if (!this.readOddLine(text, reader.line) && ++strays > MOST_STRAY_LINES) break;
    }
    if (this.marked || this.stopped) return;
    const { line } = reader;
    const message = line === 1 ? "The file is empty." : `The file ends with no mark: ${stateOf(game)}.`;
    if (game.steps === 0) this.noted.clear();
    const fault = game.outcome ? NO_MARK : game.steps > 0 ? FALSE_GAME : NO_GAME;
    this.note({ ...fault, message, line, figure: "mark", truth: markOf(game) });
  }

  /** Reads anything but a plain step of a game that goes on. False where the line holds nothing of the game. */
  private readOddLine(claimed: string, line: number): boolean {
    if (this.marked) {
      this.note({
        ...EXTRA_LINE,
        message: `${quoted(claimed)} follows the mark, which must end the file.`,
        line,
        claimed,
      });
      return false;
    }
    const tokens = tokensOf(claimed);
    const fault = tokens.length === 0 ? EXTRA_LINE : tokens.length > 1 ? SHARED_LINE : STEP_SPELLING;
    if (tokens[0] !== claimed && !this.noted.has(fault.kind)) {
      const padded = claimed !== claimed.trim() ? " A line may hold no white space." : "";
      const message = `${quoted(claimed)} is not a step (U, R, D, L or B) or a mark (! or X), each alone on its line.${padded}`;
      this.note({ ...fault, message, line, claimed, truth: tokens[0] });
    }
    for (const token of tokens) if (!this.stopped) this.readToken(token, line);
    return tokens.length > 0;
  }

  private readToken(claimed: string, line: number): void {
    const { game } = this;
    const truth = markOf(game);
    if (!isStep(claimed)) {
      this.marked = true;
      if (claimed === truth) return;
      const claim = claimed === "!" ? '"!" claims the treasure' : '"X" claims that the steps ran out';
      // "X" on the treasure, or "!" off it at the limit, is the wrong word for a game that did end there.
      const fault = truth ? FALSE_MARK : game.steps > 0 ? FALSE_GAME : NO_GAME;
      this.note({ ...fault, message: `${claim}, but ${stateOf(game)}.`, line, figure: "mark", claimed, truth });
    } else if (game.outcome === undefined) this.take(claimed);
    else {
      const message = `After ${counted(game.steps, "step")} comes "${claimed}", but ${stateOf(game)}.`;
      this.note({ ...FALSE_GAME, message, line, step: game.steps + 1, claimed, truth });
    }
  }
}

export function auditMaze(
  world: World<MazeTypes>,
  map: Maze,
  output: OutputText,
  options: AuditOptions = {},
): Audit<MazeGame> {
  const auditor = new MazeAuditor(world, map, options);
  auditor.read(new OutputReader(output));
  return auditor.conclude(() => new MazeScene(auditor.game));
}

const markOf = ({ outcome, won }: MazeGame): string | undefined => outcome && (won ? "!" : "X");

function stateOf({ outcome, steps, map }: MazeGame): string {
  const limit = counted(map.maxSteps, "step");
  if (outcome === "solved") return `the treasure is found at step ${grouped(steps)}, so "!" belongs here`;
  if (outcome === "unsolved") return `the limit of ${limit} is reached without the treasure, so "X" belongs here`;
  return `after ${grouped(steps)} of ${limit} the player is not on the treasure, so the game goes on`;
}
