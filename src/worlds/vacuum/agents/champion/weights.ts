/** What weights.json holds. `npm run tune -- vacuum` writes it. */
export interface Weights {
  readonly belief: BeliefWeights;
  readonly shortage: ShortageWeights;
  /** For when the steps will suffice, and only wasted steps count. */
  readonly ample: Readonly<PolicyWeights>;
  /** For when some dirt will have to stay. */
  readonly short: Readonly<PolicyWeights>;
}

/** The priors of the belief about dirt. */
export interface BeliefWeights {
  /** The log odds of each model against even dirt, before anything is seen. */
  readonly patches: number;
  readonly smooth: number;
  readonly lines: number;
  readonly disc: number;
  /** The logarithms of how many cells' worth the priors count for. */
  readonly patchStrength: number;
  readonly smoothStrength: number;
  readonly lineStrength: number;
  readonly amountStrength: number;
  /** The logit of the share of belief that returns to the prior with each cell. */
  readonly forgetting: number;
}

/** A logistic model of whether the steps are too few. */
export interface ShortageWeights {
  /** Where the house is closed on all sides. */
  readonly closed: number;
  /** Then, for the logarithm of the workload over the budget. */
  readonly closedLoad: number;
  /** Then, for the logarithm of the work's price, if it needs several trips. */
  readonly closedPrice: number;
  /** Where it may go on. */
  readonly open: number;
  /** Then, for the logarithm of the workload over the budget. */
  readonly openLoad: number;
  /** Then, for the logarithm of the price. */
  readonly openPrice: number;
  /** Then, where the dirt clearly lies unevenly. */
  readonly openUneven: number;
  /** For each open side. */
  readonly openSide: number;
  /** For the logarithm of the budget. */
  readonly openBudget: number;
  /** For the logarithm of the trips that the budget allows. */
  readonly openTrips: number;
}

/** The weights of the champion's choices. Each comment says when a weight counts; training gives it its sign. */
export interface PolicyWeights {
  // The cost of a target, in moves: the shape of the work left.
  /** Where it lies straight ahead. */
  ahead: number;
  /** For the share of the cells round it that have been visited. */
  visitedNear: number;
  /** For each unvisited cell beside it. */
  unvisitedBeside: number;
  /** For each dirty cell beside it. */
  dirtyBeside: number;
  /** For each unseen cell beside it that may be floor inside the plan's box. */
  unseenBeside: number;
  /** For each unseen cell beside it past an open side of the box. */
  beyondBeside: number;
  /** For each wall beside it. */
  wallBeside: number;
  /** For each corner at which it touches more work. */
  workAtCorner: number;
  /** Where no work is beside it. */
  deadEnd: number;
  /** Where it may cut the work round it in two. */
  splits: number;
  /** Where work beside it lies towards the dock. */
  workHomeward: number;
  /** The same, late in a trip. */
  workHomewardLate: number;

  // The cost of a target: where it lies.
  /** For each move that it lies farther from the dock than the robot. */
  outward: number;
  /** The same, as the time to turn back comes near. */
  outwardTurning: number;
  /** The same, in a maze. */
  outwardTurningInMaze: number;
  /** The same, once that time is past. */
  outwardLate: number;
  /** The same, where another trip will follow. */
  outwardAnotherTrip: number;
  /** The same, near the edge of reach on open floor. */
  outwardDeep: number;
  /** The same, far out on floor with open sides. */
  outwardOpen: number;
  /** The same, at the start of a trip. */
  outwardFromDock: number;
  /** For each cell's width that it lies farther from the dock in a straight line, on open floor. */
  radius: number;
  /** The same, late in a trip. */
  radiusLate: number;
  /** Where it is not next door. */
  jump: number;
  /** For each move towards the dock in such a jump, which leaves deeper work behind. */
  retreat: number;
  /** The same, where another trip will follow. */
  retreatAnotherTrip: number;
  /** The same, for the house's clutter. */
  retreatCluttered: number;
  /** Where it is in a pocket, which would be dear to come back to. */
  pocket: number;
  /** The same, the more so in a small one. */
  pocketSmall: number;
  /** For each move that the pocket lies farther from the dock than the robot. */
  pocketFarther: number;
  /** For a pocket near the edge of reach. */
  pocketDeep: number;

  // The cost of a target: its dirt. Amounts count as the square root of their ratio to the mean.
  /** For the dirt expected in it. */
  expectedDirt: number;
  /** For the most dirt expected in an unvisited cell beside it. */
  dirtBeside: number;
  /** Where it is known to be dirty. */
  dirty: number;
  /** For the dirt known to be in it that the range would cover. */
  knownDirt: number;
  /** Where it is dirty and towards the dock, early in a trip. */
  dirtyHomeward: number;
  /** Where the robot could only look at it. */
  noSpare: number;
  /** Where the range would not cover its dirt. */
  unfinished: number;

  // Leaving poor floor for richer.
  /** The share of the mean dirt under which a target starts a search for richer ones. */
  poor: number;
  /** The logarithm of the factor by which their yield must be higher. */
  richer: number;
  /** The same, at the start of a trip. */
  richerFromDock: number;
  /** The logarithm of the cells that a target's neighbours speak for. */
  patchCells: number;
  /** The share of the longer way home that counts against a yield. */
  wayBack: number;

  // The battery to charge to.
  /** In any case. */
  chargeBase: number;
  /** For each unit of the workload. */
  chargeWork: number;
  /** For each move to the farthest target. */
  chargeFarthest: number;
  /** For each standard deviation of the dirt not yet found. */
  chargeDeviation: number;
  /** Where the house may go on. */
  chargeOpen: number;
  /** For each side on which it may. */
  chargeOpenSide: number;
  /** Then also, for each unit of work done so far. */
  chargeOpenDone: number;
  /** The share of a stay's charge that must fit in the battery. */
  topUp: number;

  // Going to a target by way of the dock, where these add up to more than the detour.
  /** In any case. */
  home: number;
  /** For each move that a fresh charge should save. */
  homeSaving: number;
  /** The same, in a dirty house. */
  homeSavingDirt: number;
  /** The same, for the house's clutter. */
  homeSavingCluttered: number;
  /** Where another trip will follow anyway. */
  homeAnotherTrip: number;
  /** Where the target is next door. */
  homeNextDoor: number;
  /** But not if the target's pocket needs at most this much more than the range. */
  finishSlack: number;
  /** The work that an open side is taken to hide, in judging whether another trip will follow. */
  workPerOpenSide: number;
}
