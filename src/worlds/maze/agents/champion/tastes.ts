/**
 * The numbers that steer the champion, in each style. Unless marked, a number is a cost in steps for trying a
 * place. Tuned by an evolution strategy, for the least mean time to a cell on generated mazes.
 */
export const TASTES_BY_STYLE = {
  /** Log of the cost of each miss to be expected before a hit. */
  risk: [-1.31, -1.75, -1.8, -1.34, -5.26, -1.8, -3.22],
  /** Added to that log as the outer window is unknown. */
  riskInOpen: [-1.2, -0.89, -0.68, -0.47, -1.31, -0.85, -0.93],
  /** Added to that log where the place behind it is known. */
  riskIfBacked: [1.39, 1.14, 0.08, 0.93, 1.28, 0.81, 1.53],
  /** Added to that log as the maze proves large. */
  riskGrowth: [0.37, 0.84, 0.48, 0.58, 0.69, 0.93, -0.27],
  /** Log of how much each bump in a row adds to all risks. */
  drought: [-1.65, -2.01, -1.13, -1.78, -1.52, -2, -2.79],
  /** For the chance of finding nothing new. */
  miss: [1.92, 1.59, 1.98, 2.08, 1.05, 2.37, 2.29],
  /** The same, as the maze proves large. */
  missGrowth: [-0.33, -0.37, -0.11, -0.34, -0.4, -0.58, -0.2],
  /** The same, where the place behind it is known. */
  missIfBacked: [1.11, 0.71, 0.57, 0.78, 0.71, 0.52, 0.49],
  /** The same, for each unknown place beside it. */
  missByBeside: [0.68, 1.19, 0.39, 1.15, 0.88, 0.68, 1.78],
  /** The same, as the outer window is unknown. */
  missByOuter: [0.86, 0.2, -0.38, 0.39, -0.22, -0.07, 0.39],
  /** For the chance that the cell is charted already. */
  stale: [1.63, 1.1, 2.6, 3.01, 0.25, 1.85, 0.7],
  /** For the chance that a bookmark lies there. */
  bookmarkAhead: [-1.95, 0.68, -1.07, -3.28, 3.93, -2.28, -3.08],
  unknownBeside: [-0.03, -0.73, 0.74, 0.4, 0.1, -0.69, -0.29],
  unknownDiagonal: [0.56, -0.17, 0.91, 0.34, 0.56, 0.29, -0.21],
  unknownOuter: [1.03, 0.22, 0.39, 0.11, -0.34, 0.1, 0.31],
  wallsBeside: [-0.24, -0.21, -0.09, 0.77, -0.04, 1.28, -0.67],
  wallsDiagonal: [-0.29, -0.27, -0.43, -0.9, -0.69, -0.23, -0.33],
  /** The place behind it is known. */
  backed: [-0.2, -0.55, -0.11, -0.7, -0.45, -0.43, -0.53],
  /** For each unknown place beside the passage that it is tried from. */
  leftBehind: [0.3, -0.01, -0.59, -0.17, -1.08, -0.27, -0.33],
  /** Nothing unknown lies beside it. */
  deadEnd: [-0.43, -1.05, -1.2, -0.5, -0.48, -0.14, -0.55],
  /** It needs no walk. */
  atHand: [-0.35, -0.17, -1.29, -0.94, -1.21, -0.68, -0.7],
  /** It needs no turn. */
  straight: [-0.17, -0.09, 0.34, 0.42, 0.79, 0.04, -0.08],
  /** The move is along a row. */
  level: [-0.47, -0.19, -0.04, -0.22, -1.49, -1.13, -0.74],
  /** The move is along the one direction whose wrap is charted. */
  round: [-0.89, -0.82, -0.57, -0.91, -2.13, -1.02, -0.29],
  /** The move leads away from the start, in a direction with no wrap charted. */
  outward: [0.03, 0.4, 1.3, 1.18, 1.35, 0.99, 0.31],
  /** With no wrap charted: the move is right or down, as people tend to draw from the start. */
  readingOrder: [-0.56, -0.47, 0.18, 0.07, -0.22, -0.57, -0.43],
  /** With no wrap charted: its row or column has shown no passage. */
  newLine: [-0.45, -0.06, 1.77, 1.6, 1.56, 2.06, 1.36],
  /** With no wrap charted: its row or column has a bookmark. */
  bookmarkLine: [-0.08, -0.43, -0.42, -0.64, -0.13, 0.33, -0.42],
  /** With no wrap charted: it needs no turn. */
  straightUnwrapped: [0.18, -0.73, -0.57, -1.47, -0.21, -0.55, -0.53],
  /** Log of the need that calls for the first bookmark. */
  gap: [2.02, -0.48, 2.95, 3.07, 3.05, 2.49, 2.65],
  /** The power of a bookmark's number by which that grows. */
  gapGrowth: [1.7, 2.15, 1.9, 1.63, 1.58, 1.49, 2.6],
  /** Added to that log once one direction's wrap is charted. */
  gapHalfWrapped: [0.45, 0.55, 1.56, 1.25, 0.36, 1.39, 2.17],
  /** Log of how much a surprising finding lowers the need. */
  landmark: [2.16, 1.32, 1.15, 1.82, 0.71, 1.5, 0.39],
  /** Log of how much a cell that may be charted already raises it. */
  suspicion: [0.78, 1.11, 0.61, 0.82, 0.19, 0.39, 1.03],
};

export type TasteTable = typeof TASTES_BY_STYLE;
export type Tastes = Record<keyof TasteTable, number>;

const NAMES = Object.keys(TASTES_BY_STYLE) as (keyof TasteTable)[];
const BLANK = Object.fromEntries(NAMES.map((name) => [name, Number.NaN])) as Tastes;

/** The tastes of the styles, each counted as far as it is believed. */
export function blendTastes(table: TasteTable, belief: Float64Array): Tastes {
  const tastes = { ...BLANK };
  for (const name of NAMES) {
    const byStyle = table[name];
    let sum = 0;
    for (let style = 0; style < belief.length; style++) sum += byStyle[style] * belief[style];
    tastes[name] = sum;
  }
  return tastes;
}
