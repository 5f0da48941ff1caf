import { maze } from "../../worlds/maze/index.js";
import { judgeFile } from "../judge.js";
import { type Convention, FOLDERS, keyOf } from "../plugins/convention.js";
import { rawLines } from "../show.js";
import { FOLDER_MAZES } from "./cases.js";
import { looksLikeSteps, treasureNotFound } from "./judge.js";

/** The rows of a table that is drawn with `|` and rules of dashes. */
const tableIn = (text: string): string[][] =>
  rawLines(text)
    .filter((line) => line.includes("|") && /[^\s|+=-]/.test(line))
    .map((line) =>
      line
        .trim()
        .replace(/^\||\|$/g, "")
        .split("|")
        .map((cell) => cell.trim()),
    );

/** The courses' `match`. */
export const MATCH: Convention = {
  arguments: [
    ["-maze_path", "{input}"],
    ["-algorithm_path", "{plugins}"],
    ["-output", "{output}"],
  ],
  extension: ".maze",
  maps: FOLDER_MAZES,
  fileName: "<maze>_<plug-in>.output in the folder of -output",
  isGame: (path, start) => !/\.(error|log)$/.test(path) && looksLikeSteps(start),
  isWellNamed(path, map, plugins) {
    const [, plugin] = RegExp(`^${FOLDERS.output}/${map}(?:\\.maze)?([^/]+)\\.output$`).exec(path) ?? [];
    return plugin !== undefined && plugins.some((name) => keyOf(name) === keyOf(plugin));
  },
  judgeGame(map, path, execution) {
    const file = judgeFile([maze, map], path, execution, ["mark"], { record: path });
    return {
      ...file,
      fruitless: treasureNotFound(file),
      cell: !file.playable ? undefined : file.game.won ? file.game.steps : -1,
    };
  },
  summaryOf({ stdout, stderr }) {
    const [printed, strayed] = [stdout, stderr].map(tableIn);
    if (printed.length > 0 || strayed.length === 0) return { source: "Standard output", rows: printed };
    return { source: "Standard error", rows: strayed, misplaced: "The table belongs on standard output." };
  },
};
