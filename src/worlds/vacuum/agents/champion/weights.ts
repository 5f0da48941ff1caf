/**
 * What training starts from, and what each number in `weights.json` means. With these the champion goes to the nearest
 * target. A comment says when a weight counts, and training gives it its sign.
 */
export const NEUTRAL = {
  /** The cost of a target in moves, where the steps suffice. */
  tidy: {
    /** For each target beside it. */
    targetBeside: 0,
    /** For each unseen cell beside it that may be floor inside the plan's box. */
    unseenBeside: 0,
    /** For each corner at which it touches more work. */
    workAtCorner: 0,
    /** Where it may cut the work round it in two. */
    splits: 0,
    /** For each move that it lies farther from the dock than the robot does. */
    outward: 0,
    /** The same, in a pocket. */
    outwardPocket: 0,
    /** The same, at the start of a trip. */
    outwardFromDock: 0,
    /** Where it is not next door. */
    jump: 0,
    /** For each move towards the dock in such a jump. */
    retreat: 0,
  },
  /** The cost of a target where the steps are too few. */
  greedy: {
    /** For what the first four tidy weights make of it. */
    shape: 0,
    /** For the logarithm of its dirt, known or expected. */
    dirt: 0,
    /** For the logarithm of the most dirt expected beside it. */
    dirtBeside: 0,
    /** For the share of the way to it that leads away from the dock. */
    outward: 0,
    /** The same, late in a trip. */
    outwardLate: 0,
    /** The share of the mean dirt under which a target starts a search for richer ones. */
    poor: 0,
    /** How much the dirt beside a target counts in that search. */
    richBeside: 0,
  },
  /** A detour by the dock is made if a fresh charge would save more moves. This share is added to that saving. */
  trips: { saving: 0 },
  /** But not if the target's pocket needs at most this much more than the range. */
  pockets: { slack: 0 },
  belief: {
    /** The prior log odds of each model of the dirt, against even dirt. */
    patches: 0,
    edge: 0,
    lines: 0,
    discs: 0,
    /** The log odds that a cell is dirty, in a line that has not been entered. */
    lineShare: 0,
  },
  /** What is added to a shortage of one half. */
  shortage: {
    /** Where the outer walls are known. */
    closed: 0,
    /** Then, for the logarithm of the workload over the budget. */
    closedLoad: 0,
    /** Where the house may go on. */
    open: 0,
    /** Then, for the same logarithm. */
    openLoad: 0,
    /** Then, for the logarithm of the budget over that of a usual house. */
    openBudget: 0,
  },
};

export type Weights = typeof NEUTRAL;
