/** What the robot thinks of a chore, in moves. Each figure is added to the moves that it takes to get there. */
export interface Style {
  /** For each chore beside it. Taking the most hemmed-in cell first leaves no scraps. */
  readonly choreBeside: number;
  /** For each unseen cell beside it that may be floor inside the known bounds of the house. */
  readonly unseenBeside: number;
  /** For each unseen cell beside it that lies past those bounds. */
  readonly beyondBeside: number;
  /** For each corner at which it touches more work. */
  readonly workAtCorner: number;
  /** Where it lies straight ahead. */
  readonly ahead: number;
  /** Where it is in a closed pocket, which would be dear to come back to. A larger pocket gets less of this. */
  readonly pocket: number;
  /** For each move that a pocket lies farther from the dock than the robot: the way home will not pass it. */
  readonly pocketFarther: number;
  /** For each move that it lies farther from the dock than the robot, while there is range to spare. */
  readonly fartherEarly: number;
  /** The same, once it is time to work back towards the dock. */
  readonly fartherLate: number;
  /** For each move towards the dock on the way to a chore that is not next door: it leaves deeper work behind. */
  readonly retreat: number;
  /** Where it is known to be dirty. */
  readonly dirty: number;
  /** For dirt expected there above the mean, as a share of the mean. */
  readonly dirtier: number;
}

/** For when the steps will suffice, and only wasted moves count. */
export const THOROUGH: Style = {
  choreBeside: 0.8,
  unseenBeside: 0.37,
  beyondBeside: 0.35,
  workAtCorner: 0.15,
  ahead: -0.2,
  pocket: -2,
  pocketFarther: -0.3,
  fartherEarly: -0.39,
  fartherLate: 0,
  retreat: 0.8,
  dirty: 0,
  dirtier: 0,
};

/** For when some dirt will have to be left. */
export const HURRIED: Style = {
  choreBeside: 0.32,
  unseenBeside: 0.24,
  beyondBeside: 0,
  workAtCorner: 0.15,
  ahead: -0.1,
  pocket: -2.5,
  pocketFarther: -0.2,
  fartherEarly: -0.24,
  fartherLate: 0.21,
  retreat: -0.3,
  dirty: -1,
  dirtier: -0.3,
};

/** For a hurried trip that the steps will end. */
export const LAST_TRIP: Style = { ...HURRIED, fartherEarly: 0, fartherLate: 0.46 };

export const T = { farShare:.9,
  look: 5,
  maxc: 6,
  cap: 20,
  pocketSz: 0.3,
  phase: 1.05,
  phaseC: 0.5,
  urg: 1,
  openK: 3.1,
  openC: 184,
  kappa: 1,
  far: 1.08,
  revisit: 1,
  keep: 0.3,
  chK: 1.17,
  chN: 1.5,
  chF: 0.55,
  chU: 1,
  chS: 1.65,
  chO: 65,
  chOV: 0.65,
  wrkC: 2,
};
