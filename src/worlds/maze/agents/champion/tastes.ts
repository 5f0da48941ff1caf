/**
 * The numbers that steer the champion, in each style. Unless marked, a number is a cost in steps for trying a
 * place. Tuned by an evolution strategy, for the least mean time to a cell on generated mazes.
 */
export const TASTES_BY_STYLE = {
  /** Log of the cost of each miss to be expected before a hit. */
  risk: [-1.23, -1.71, -1.5, -1.08, -5.81, -2.21, -2.21],
  /** Added to that log as the outer window is unknown. */
  riskInOpen: [-1.21, -0.89, -0.25, -0.59, -1.02, -0.71, -0.71],
  /** Added to that log where the place behind it is known. */
  riskIfBacked: [1, 1, 1, 1, 1, 1, 1],
  /** Added to that log as the maze proves large. */
  riskGrowth: [0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2],
  /** Log of how much each bump in a row adds to all risks. */
  drought: [-2, -2.19, -1.63, -1.95, -2.14, -2.52, -2.52],
  /** For the chance of finding nothing new. */
  miss: [1.36, 1.37, 1.66, 1.93, 1.07, 2.15, 2.15],
  /** The same, as the maze proves large. */
  missGrowth: [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1],
  /** The same, where the place behind it is known. */
  missIfBacked: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5],
  /** The same, for each unknown place beside it. */
  missByBeside: [0.2, 0.61, 0.3, 0.63, 0.49, 0.75, 0.75],
  /** The same, as the outer window is unknown. */
  missByOuter: [0.43, 0.31, 0.43, 0.41, -0.09, 0.2, 0.2],
  /** For the chance that the cell is charted already. */
  stale: [0.98, 1.02, 1.6, 1.82, -0.52, 0.87, 0.87],
  /** For the chance that a bookmark lies there. */
  bookmarkAhead: [-1.78, 0.91, -0.92, -3.48, 3.72, -2.22, -2.22],
  unknownBeside: [0.05, -0.58, 0.63, 0.53, 0.8, -0.01, -0.01],
  unknownDiagonal: [0.35, -0.21, 0.71, 0.49, 0.75, 0.47, 0.47],
  unknownOuter: [-0.11, -0.61, 0.1, -0.26, -0.28, -0.13, -0.13],
  wallsBeside: [0.19, 0.35, -0.29, 0.13, -0.49, 0.31, 0.31],
  wallsDiagonal: [-0.2, -0.32, -0.35, -0.51, -0.12, -0.28, -0.28],
  /** The place behind it is known. */
  backed: [-0.1, -0.1, -0.1, -0.1, -0.1, -0.1, -0.1],
  /** For each unknown place beside the passage that it is tried from. */
  leftBehind: [-0.37, -0.53, -0.3, -0.39, -1.01, -0.44, -0.44],
  /** Nothing unknown lies beside it. */
  deadEnd: [-0.19, -0.3, -0.25, -0.13, -0.88, -0.17, -0.17],
  /** It needs no walk. */
  atHand: [-0.34, -0.31, -1.69, -1.15, -1.21, -0.78, -0.78],
  /** It needs no turn. */
  straight: [0.02, 0.01, 0, -0.05, 0.05, -0.15, -0.15],
  /** The move is along a row. */
  level: [0.02, 0.01, 0.14, 0.1, -0.78, -0.53, -0.53],
  /** The move is along the one direction whose wrap is charted. */
  round: [-0.84, -0.88, -0.46, -0.64, -1.64, -0.6, -0.6],
  /** The move leads away from the start, in a direction with no wrap charted. */
  outward: [0.19, 0.22, 0.73, 0.68, 1.17, 0.57, 0.57],
  /** With no wrap charted: its row or column has shown no passage. */
  newLine: [-0.16, -0.39, 1.58, 1.14, 1.43, 1.61, 1.61],
  /** With no wrap charted: its row or column has a bookmark. */
  bookmarkLine: [0.32, 0.28, -0.17, -0.8, -0.21, -0.05, -0.05],
  /** With no wrap charted: it needs no turn. */
  straightUnwrapped: [0.26, -0.58, 0.22, -0.4, 0.12, 0.21, 0.21],
  /** Log of the need that calls for the first bookmark. */
  gap: [1.64, 0, 2.7, 2.93, 2.95, 2.08, 2.08],
  /** The power of a bookmark's number by which that grows. */
  gapGrowth: [1.58, 1.67, 1.76, 1.65, 1.49, 1.7, 1.7],
  /** Added to that log once one direction's wrap is charted. */
  gapHalfWrapped: [0.49, 0.85, 1.43, 1.05, 0.55, 1.21, 1.21],
  /** Log of how much a surprising finding lowers the need. */
  landmark: [1.89, 0.97, 0.87, 1.01, 0.71, 0.58, 0.58],
  /** Log of how much a cell that may be charted already raises it. */
  suspicion: [0.9, 1.34, 1.35, 1.18, 0.51, 0.76, 0.76],
};

export type Tastes = Record<keyof typeof TASTES_BY_STYLE, number>;

const ROWS = Object.entries(TASTES_BY_STYLE);

/** The tastes of the styles, each counted as far as it is believed. */
export function blendTastes(belief: Float64Array): Tastes {
  const blend = (byStyle: number[]): number => byStyle.reduce((sum, taste, style) => sum + taste * belief[style], 0);
  return Object.fromEntries(ROWS.map(([name, byStyle]) => [name, blend(byStyle)])) as Tastes;
}
