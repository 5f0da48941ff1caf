import type {
  BeliefWeights,
  PolicyWeights,
  ShortageWeights,
  Weights,
} from "../../../src/worlds/vacuum/agents/champion/weights.js";

// How far training perturbs each weight, and where it starts. The starts are rounded results of training on the same
// generators, which keeps a run short. `openUneven` and `outwardTurningInMaze` start from a judgement.

type Row = readonly [scale: number, start: number];
type PolicyRow = readonly [scale: number, ample: number, short: number];

const BELIEF: Record<keyof BeliefWeights, Row> = {
  patches: [0.8, -0.3],
  smooth: [0.8, -1.4],
  lines: [0.8, -2.8],
  disc: [0.6, -2.4],
  patchStrength: [0.5, -1],
  smoothStrength: [0.5, 0.06],
  lineStrength: [0.5, -0.86],
  amountStrength: [0.6, 3.5],
  forgetting: [0.8, -6.6],
};

const SHORTAGE: Record<keyof ShortageWeights, Row> = {
  closed: [0.6, -0.87],
  closedLoad: [1.2, 6.8],
  closedPrice: [1.2, 2.8],
  open: [0.6, -0.03],
  openLoad: [0.3, 1.8],
  openPrice: [0.6, 0.92],
  openUneven: [0.6, 4],
  openSide: [0.25, -0.04],
  openBudget: [0.35, -0.45],
  openTrips: [0.3, -0.63],
};

const POLICY: Record<keyof PolicyWeights, PolicyRow> = {
  ahead: [0.1, -0.22, 0.12],
  visitedNear: [0.6, 0.09, -0.3],
  unvisitedBeside: [0.15, 0.96, 0.43],
  dirtyBeside: [0.3, 0.69, 0.14],
  unseenBeside: [0.12, 0.46, 0],
  beyondBeside: [0.12, 0.08, 0.27],
  wallBeside: [0.12, -0.18, 0.12],
  workAtCorner: [0.07, 0.37, 0.13],
  deadEnd: [0.35, 0.18, 0.05],
  splits: [0.2, 0.62, 0.32],
  workHomeward: [0.15, -0.08, 0.03],
  workHomewardLate: [0.3, 0.33, -0.52],
  outward: [0.1, -0.5, -0.3],
  outwardTurning: [0.2, 0.53, 0.39],
  outwardTurningInMaze: [0.2, 0.2, 0],
  outwardLate: [0.25, 0.01, 0.39],
  outwardAnotherTrip: [0.12, 0.02, -0.18],
  outwardDeep: [0.25, -0.38, -0.65],
  outwardOpen: [0.2, 0.1, 0.45],
  outwardFromDock: [0.25, 0.35, 0.2],
  radius: [0.12, -0.25, 0.08],
  radiusLate: [0.2, -0.26, 0.23],
  jump: [0.35, 0.77, 1.7],
  retreat: [0.3, 1.6, 0.11],
  retreatAnotherTrip: [0.35, 0.27, 0.48],
  retreatCluttered: [0.4, -0.13, -0.83],
  pocket: [0.35, -0.57, -0.69],
  pocketSmall: [0.45, -0.38, 0.08],
  pocketFarther: [0.15, -0.42, -0.04],
  pocketDeep: [0.7, 1.3, 0.89],
  expectedDirt: [0.5, -0.18, -3.1],
  dirtBeside: [0.3, 0.21, -0.89],
  dirty: [0.6, 0.86, -1.9],
  knownDirt: [0.5, -0.21, -1.6],
  dirtyHomeward: [0.7, 1.2, 0.4],
  noSpare: [0.6, 1.2, 2.5],
  unfinished: [0.5, 0.54, 0.58],
  poor: [0.15, 0.19, 0.7],
  richer: [0.2, 1.9, 0.02],
  richerFromDock: [0.15, 0.75, 0.14],
  patchCells: [0.4, 2.2, 0.91],
  wayBack: [0.2, 0.39, 0.8],
  chargeBase: [2.5, -3.6, 7.8],
  chargeWork: [0.08, 1, 1.2],
  chargeFarthest: [0.25, 0.4, 0.53],
  chargeDeviation: [0.4, 1.5, 1.5],
  chargeOpen: [10, 34, 40],
  chargeOpenSide: [6, -1.6, 17],
  chargeOpenDone: [0.2, 1, 0.8],
  topUp: [0.2, 0.12, 0.56],
  home: [1.2, -2.5, -0.66],
  homeSaving: [0.15, 1.2, 1.2],
  homeSavingDirt: [0.25, 0.03, 0.19],
  homeSavingCluttered: [0.25, -0.27, -0.32],
  homeAnotherTrip: [1.5, 0.98, 2.3],
  homeNextDoor: [1.5, -0.61, -2.3],
  finishSlack: [2.5, 8.3, -0.09],
  workPerOpenSide: [10, -2.2, 20],
};

function column<Name extends string>(table: Record<Name, readonly number[]>, index: number): Record<Name, number> {
  const entries = Object.entries<readonly number[]>(table).map(([name, row]) => [name, row[index]]);
  // Parsed objects have the same fast shape as those of weights.json.
  return JSON.parse(JSON.stringify(Object.fromEntries(entries)));
}

export const SCALES: Weights = {
  belief: column(BELIEF, 0),
  shortage: column(SHORTAGE, 0),
  ample: column(POLICY, 0),
  short: column(POLICY, 0),
};

export const START: Weights = {
  belief: column(BELIEF, 1),
  shortage: column(SHORTAGE, 1),
  ample: column(POLICY, 1),
  short: column(POLICY, 2),
};
