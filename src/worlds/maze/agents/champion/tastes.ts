/**
 * The numbers that steer the champion, in each style. Unless marked, a number is a cost in steps for trying a
 * place. Tuned by an evolution strategy, for the least mean time to a cell on generated mazes.
 */
export const TASTES_BY_STYLE = {
  /** Log of the cost of each miss to be expected before a hit. */
  risk: [-1.51, -1.71, -2.62, -1.45, -5.33, -0.48, -3.61],
  /** Taken from that log as the outer window becomes known. */
  riskInOpen: [-1.22, -0.59, -1.36, -0.61, -1.3, -0.54, -1.02],
  /** Added to that log where the place behind it is known. */
  riskIfBacked: [2.38, 1.2, -0.34, -0.07, 1.19, 0.09, 1.19],
  /** Log of how much each bump in a row adds to all risks. */
  drought: [-2.06, -1.87, -1.41, -1.52, -1.1, -1.57, -2.51],
  /** For the chance of finding nothing new. */
  miss: [1.89, 1.6, 2.48, 2.87, 1.93, 3.25, 2.96],
  /** The same, for each unknown place beside it. */
  missByBeside: [1.38, 1.48, 0.75, 1.82, 0.78, 0.61, 2.36],
  /** For the chance that the cell is charted already. */
  stale: [2.25, 1.9, 2.37, 2.89, 0.52, 1.81, 0.78],
  /** For each unknown place beside it. */
  unknownBeside: [-1.19, -1.14, 0.35, -0.25, 0.02, -1.72, -0.46],
  /** For each unknown place diagonal to it. */
  unknownDiagonal: [0.53, 0.32, 1.22, 0.73, 0.4, 0.62, -0.3],
  /** It needs no turn. */
  straight: [-0.67, -0.65, -0.04, 0.46, 1, 0.28, -0.3],
  /** The move is along a row. */
  level: [-0.23, -0.75, -0.06, -0.03, -1.73, -1.56, -0.66],
  /** The move is along the one direction whose wrap is charted. */
  round: [-0.58, -1.15, -0.01, -0.23, -2.18, -0.71, -1.08],
  /** The move leads away from the start, in a direction with no wrap charted. */
  outward: [0.35, 1.02, 1.01, 0.89, 1.63, 1.29, 0.69],
  /** With no wrap charted: the move is right or down, as people tend to draw from the start. */
  readingOrder: [-0.26, -0.96, -0.16, 0.42, 0.21, -0.36, -1.66],
  /** With no wrap charted: its row or column has shown no passage. */
  newLine: [-0.39, 0.08, 1.49, 2.29, 2.66, 2.43, 1.48],
  /** With no wrap charted: it needs no turn. */
  straightUnwrapped: [0.77, -0.43, -1.08, -1.4, -0.76, -0.73, -0.31],
  /** Log of the need that calls for the first bookmark. */
  gap: [2.28, 0.04, 3.47, 4.47, 2.82, 3.41, 2.23],
  /** The power of a bookmark's number by which that grows. */
  gapGrowth: [2.23, 2.28, 2.65, 2.37, 2.54, 2.4, 2.98],
  /** Log of how much a surprising finding lowers the need. */
  landmark: [2.3, 1.23, 0.95, 2.13, 0.35, 2.42, -0.44],
  /** Log of how much a cell that may be charted already raises it. */
  suspicion: [0.16, 1.19, 0.55, 0.4, 0.39, 0.26, 1.86],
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
