/**
 * What the robot thinks of a chore. Each figure is added to the moves that it takes to get there. They were fitted by
 * playing generated houses, and the score changes little with any one of them.
 */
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
  /** Where it is in a small closed pocket, which would be dear to come back to. */
  readonly pocket: number;
  /** For each move that a pocket lies farther from the dock than the robot: the way home will not pass it. */
  readonly pocketFarther: number;
  /** For each move that it lies farther from the dock than the robot, while there is range to spare. */
  readonly fartherEarly: number;
  /** The same, once it is time to work back towards the dock. */
  readonly fartherLate: number;
  /** For each move towards the dock on the way to a chore that is not next door: it leaves deeper work behind. */
  readonly retreat: number;
  /** For each unit of dirt known to be there that the range would cover. */
  readonly dirty: number;
  /** For dirt expected there above the mean, as a share of the mean. */
  readonly dirtier: number;
}

/** For when the steps will suffice, and only wasted moves count. */
export const THOROUGH: Style = {
  choreBeside: 0.7,
  unseenBeside: 0.4,
  beyondBeside: 0.3,
  workAtCorner: 0.2,
  ahead: -0.23,
  pocket: -0.8,
  pocketFarther: -0.36,
  fartherEarly: -0.45,
  fartherLate: 0.27,
  retreat: 1.1,
  dirty: 0,
  dirtier: 0,
};

/** For when some dirt will have to be left, so that scraps matter less, and dirt in hand more. */
export const HURRIED: Style = {
  choreBeside: 0.5,
  unseenBeside: 0.25,
  beyondBeside: 0.25,
  workAtCorner: 0.17,
  ahead: -0.07,
  pocket: 0,
  pocketFarther: 0,
  fartherEarly: -0.25,
  fartherLate: 0.38,
  retreat: 0.2,
  dirty: -0.35,
  dirtier: -1.2,
};
