import type { Reporter } from "../../core/contract/audit.js";
import { UNREACHED } from "../../core/grid/grid.js";
import { counted, grouped } from "../../core/text/text.js";
import { EveryTreasureGame } from "./every-treasure.js";
import type { MazeGame } from "./game.js";
import { distancesFromStart, type MazeAction } from "./maze.js";

/** The output file is written as the game goes, so memory does not grow with the steps. */
export function reportMaze(game: MazeGame, write: (text: string) => void): Reporter<MazeAction> {
  return {
    follow: (action) => write(`${action}\n`),
    finish() {
      if (game.outcome === "failed") return false;
      write(game.won ? "!" : "X");
      return true;
    },
  };
}

/** The one line that the program prints. */
export function resultLine({ won, steps }: Pick<MazeGame, "won" | "steps">): string {
  return won ? `Succeeded in ${steps} steps` : `Failed to solve maze in ${steps} steps`;
}

export function explainMaze(game: MazeGame): string {
  const { map, outcome, steps } = game;
  if (outcome === "failed") return `The agent failed after ${counted(steps, "step")}.`;
  if (game instanceof EveryTreasureGame) {
    const found = `${grouped(game.found)} of the ${counted(game.places, "place")} where the treasure could lie`;
    return `In ${counted(steps, "step")} the player reached ${found}. The score is the mean over all of them.`;
  }
  const shortest = distancesFromStart(map)[map.treasure];
  const way =
    shortest === UNREACHED ? "No way leads to it." : `The shortest way to it is ${counted(shortest, "step")}.`;
  if (outcome === "solved") return `The treasure was found in ${counted(steps, "step")}. ${way}`;
  return `The limit of ${counted(steps, "step")} came before the treasure was found. ${way}`;
}

/** What the program prints about its arguments. Courses check every character. */
export const ARGUMENT_ERRORS = {
  noMaze: "Missing maze file argument in command line",
  badMaze: (path: string): string =>
    `Command line argument for maze: ${path} doesn't lead to a maze file or leads to a file that cannot be opened`,
  noOutput: "Missing output file argument in command line",
  badOutput: (path: string): string =>
    `Command line argument for output file: ${path} points to a bad path or to a file that already exists`,
} as const;
