/** The numbers that steer the champion. Unless it says otherwise, each is a cost in steps for probing a cell. */
export const POLICY_NAMES = [
  // The risk grows with the odds against finding a new cell. These are terms of its logarithm.
  "risk",
  "riskByLogOdds",
  "riskIfBehindKnown",
  "riskByUnknownAhead",
  "riskIfNewLine",
  /** The power by which all risks grow with the number of probes made. */
  "riskByProbes",
  /** Log of how much each bump in a row adds to all risks. */
  "riskByBumps",

  /** For the chance of finding no new cell, and the same for each unknown cell beside it. */
  "miss",
  "missByUnknownBeside",
  /** For the chance that the cell is an alias of one on the map. */
  "alias",
  /** Log of a factor on that chance, which is low where borders tend to be closed. */
  "aliasChance",

  // For each cell of a part of the window: window.ts draws them.
  "unknownSide",
  "unknownBehind",
  "unknownNearCorner",
  "unknownFarCorner",
  "unknownAhead",
  "unknownAround",
  "wallBeside",
  "wallCorner",

  "straight",
  "rightTurn",
  "horizontal",
  /** The move is in the one direction whose wrap is known. */
  "alongWrap",
  /** The move leads away from the start, in a direction whose wrap is not known. */
  "outward",
  /** It enters a row or a column that has shown no passage. */
  "newLine",
  /** With no wrap known: the move is right or down, as people tend to draw from the start. */
  "readingOrder",
  /** With no wrap known: it needs no turn. */
  "straightUnwrapped",

  /** Log of the need that calls for the first bookmark, and the power of a bookmark's number by which that grows. */
  "bookmarkThreshold",
  "bookmarkGrowth",
  /** Logs of how much a surprise lowers that need, and of how much a likely alias raises it. */
  "bookmarkSurprise",
  "bookmarkAlias",
  /** Log of the odds at which a wrap is assumed without proof. */
  "wrapOdds",
] as const;

export type Policy = Readonly<Record<(typeof POLICY_NAMES)[number], number>>;

export const valuesOfPolicy = (policy: Policy): number[] => POLICY_NAMES.map((name) => policy[name]);

export const policyOf = (values: ArrayLike<number>): Policy =>
  Object.fromEntries(POLICY_NAMES.map((name, index) => [name, values[index]])) as Policy;

const BLANK = policyOf(POLICY_NAMES.map(() => Number.NaN));

/** The policies of the kinds of maze, given as their values, averaged by the belief in each kind. */
export function blendPolicies(policies: readonly Float64Array[], belief: Float64Array): Policy {
  const policy = { ...BLANK };
  for (let index = 0; index < POLICY_NAMES.length; index++) {
    let sum = 0;
    for (let kind = 0; kind < belief.length; kind++) sum += policies[kind][index] * belief[kind];
    policy[POLICY_NAMES[index]] = sum;
  }
  return policy;
}
