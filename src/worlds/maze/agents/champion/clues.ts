import type { Place } from "../chart.js";
import type { Line, Survey } from "./survey.js";
import { BESIDE, BEYOND, between, corners, count, DIAGONAL, inLine, KNIGHT } from "./window.js";

/** What each clue adds to the log-odds of a wall, in each style. Fitted by logistic regression on generated mazes. */
export const CLUE_WEIGHTS: readonly (readonly number[])[] = [
  [-0.46, 0.23, -0.09, -1.24, -2.22, -1.69, -1.69], // always
  [-0.52, 0.64, 1.02, 0.15, -0.32, 0.05, 0.05], // the log-odds of a wall so far
  [-0.23, 1.37, 0, 0.68, 1.77, 0.32, 0.32], // walls beside it
  [1.92, 0.98, -0.01, -1.15, 0.94, -0.54, -0.54], // passages beside it, after the first
  [-0.61, -0.51, -0.01, 1.75, -0.69, -0.15, -0.15], // walls diagonal to it
  [0.44, 0.24, 0, -1.33, -0.4, 0.32, 0.32], // passages diagonal to it
  [-0.36, -0.32, -0.16, 1.25, 1.09, 0.42, 0.42], // walls two steps straight on
  [0.11, -0.04, -0.03, -0.24, -0.55, -0.58, -0.58], // passages two steps straight on
  [-0.01, -0.06, 0.02, 0.47, -0.56, -0.04, -0.04], // walls a knight's move away
  [-0.08, -0.01, 0.04, 0.43, 0.21, 0.12, 0.12], // passages a knight's move away
  [0.16, 0.46, -0.17, 0.15, -1.06, -0.24, -0.24], // it lies between two walls
  [1.92, -0.43, 0.04, -0.81, 1.68, 0.57, 0.57], // it lies between two passages
  [-0.69, 0.41, 0.06, -0.73, -1.56, -0.45, -0.45], // it would prolong a wall
  [0.29, 0.2, -0.03, 1.52, -1.44, -0.02, -0.02], // a wall beside it has a passage behind
  [0.35, 0.03, 0.09, -2.54, -0.78, -0.91, -0.91], // a passage beside it has a wall behind
  [0, 1.41, -0.04, 0.71, -2.05, -0.56, -0.56], // it would fill a square of passages
  [-0.01, -1.2, -0.04, 0.93, 0.42, 0.6, 0.6], // it would prolong a wall along a passage
  [0, 0, -0.14, -0.46, -0.04, 0.03, 0.03], // it would join two passages round a wall
  [0.21, -0.99, -0.05, -0.82, 0.33, -0.62, -0.62], // it would turn a wall round a passage
  [2.97, 0.07, 0.33, -0.08, 1.5, -0.05, -0.05], // its row or column has shown only walls
  [0.26, 1.05, 0.27, 1.14, 3.35, 2.85, 2.85], // the share of walls in its row and column
  [0.27, 0.15, -0.18, -0.2, 1.05, 0.51, 0.51], // its row or column has shown no passage
];

const solidity = ({ walls, passages }: Line): number => (passages > 0 ? 0 : walls / (walls + 2));
const wallShare = ({ walls, passages }: Line): number => walls / (walls + passages + 2);

/** Fills in the clues to an unknown place, in the order of the table. */
export function readClues(survey: Survey, place: Place, wallOdds: number, clues: Float64Array): void {
  const open = survey.passagesAround(place);
  const walls = survey.wallsAround(place);
  const row = survey.rows.get(survey.row(place));
  const col = survey.cols.get(survey.col(place));
  const openCorners = corners(open, open);
  const mixedCorners = corners(open, walls);
  clues[0] = 1;
  clues[1] = wallOdds;
  clues[2] = count(walls & BESIDE);
  clues[3] = count(open & BESIDE) - 1;
  clues[4] = count(walls & DIAGONAL);
  clues[5] = count(open & DIAGONAL);
  clues[6] = count(walls & BEYOND);
  clues[7] = count(open & BEYOND);
  clues[8] = count(walls & KNIGHT);
  clues[9] = count(open & KNIGHT);
  clues[10] = between(walls);
  clues[11] = between(open);
  clues[12] = inLine(walls, walls);
  clues[13] = inLine(walls, open);
  clues[14] = inLine(open, walls);
  clues[15] = count(open & openCorners);
  clues[16] = count(open & mixedCorners);
  clues[17] = count(walls & openCorners);
  clues[18] = count(walls & mixedCorners);
  clues[19] = solidity(row) + solidity(col);
  clues[20] = wallShare(row) + wallShare(col);
  clues[21] = row.passages === 0 || col.passages === 0 ? 1 : 0;
}
