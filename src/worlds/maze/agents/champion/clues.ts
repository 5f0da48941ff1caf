import type { Place } from "../chart.js";
import type { Line, Survey } from "./survey.js";
import { BESIDE, BEYOND, between, corners, count, DIAGONAL, inLine, KNIGHT } from "./window.js";

/** What each clue adds to the log-odds of a wall, in each style. Fitted by logistic regression on generated mazes. */
export const CLUE_WEIGHTS: readonly (readonly number[])[] = [
  [-0.12, -0.78, -0.18, -1.25, -2.34, -1.52, -1.5], // always
  [-0.21, -0.1, 1.07, 0.17, -0.37, 0.1, 0.47], // the log-odds of a wall so far
  [-0.19, 0.8, -0.07, 0.69, 1.16, 0.91, -0.35], // walls beside it
  [0.84, 0.33, -0.12, -0.77, 0.76, -0.25, 0.17], // passages beside it, after the first
  [-0.43, -0.58, 0, 1.7, -0.42, -0.02, -0.65], // walls diagonal to it
  [0.51, 0.14, 0.09, -1.27, -0.26, 0.15, 1.3], // passages diagonal to it
  [-0.28, -0.29, 0, 1.14, 0.75, 0.8, 0.37], // walls two steps straight on
  [0.16, -0.21, 0.08, -0.23, -0.55, -0.46, -1.11], // passages two steps straight on
  [-0.14, 0.03, 0.03, 0.38, -0.48, -0.08, -0.11], // walls a knight's move away
  [-0.22, 0.22, 0, 0.47, 0.16, 0.04, 0.1], // passages a knight's move away
  [0.01, 0.26, -0.07, 0.24, -1.08, 0.26, -0.63], // it lies between two walls
  [0.84, -0.14, 0.01, -0.64, 1.94, 0.77, 0.41], // it lies between two passages
  [-0.22, 0.39, -0.07, -0.47, -1.27, -0.59, -0.58], // it would prolong a wall
  [0.32, 0.35, -0.01, 1.69, -1.38, -0.45, 0.79], // a wall beside it has a passage behind
  [0.16, -0.18, 0.02, -2.48, -0.67, -1.54, -1.28], // a passage beside it has a wall behind
  [0, 0.49, 0.04, 0.26, -2.08, -1.02, -1.35], // it would fill a square of passages
  [-0.16, -0.9, 0, 0.84, 0.73, 0.56, 0.51], // it would prolong a wall along a passage
  [0, 0, 0.25, -0.21, 0, 0, 0.27], // it would join two passages round a wall
  [0.13, -0.52, 0.05, -0.31, 0.42, -0.99, -0.47], // it would turn a wall round a passage
  [1.63, 0.16, -0.04, -0.09, 0.9, 0.71, 0.34], // its row or column has shown only walls
  [0.34, 1.66, 0.25, 0.99, 3.94, 2.43, 2.21], // the share of walls in its row and column
  [0.08, 0.23, -0.14, -0.2, 0.89, 0.67, 1.16], // its row or column has shown no passage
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
