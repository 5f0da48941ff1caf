/** Points earned, and the most that could be. Both have at most four decimals, and parts add up to their whole. */
export interface Points {
  readonly points: number;
  readonly outOf: number;
}

/** One thing that is wrong in one case. */
export interface Fault {
  /** A stable id, the same for every case and every program with this mistake, such as `extra-printed-line`. */
  readonly cause: string;
  /** The cause in a sentence, which holds nothing of the case or the program. */
  readonly title: string;
  /** The parts of the case that it costs, or `all`. */
  readonly parts: readonly string[];
  /** What was wrong here, as lines to show. */
  readonly details: readonly string[];
  /** Rules, as `key=value`, under any one of which it would be no fault. */
  readonly explainedBy?: readonly string[];
  /** The mistake itself is not to be seen in this case, so it is a poor example. */
  readonly indirect?: boolean;
}

/** A program's score on one map beside the champion's. */
export interface Quality {
  readonly score: number;
  /** The case has a fault beyond its form, so it scores as an agent that failed. */
  readonly forfeit?: true;
  readonly champion: number;
}

/** That of a secret case holds nothing of its input or of what the program did with it. */
export interface CaseResult extends Points {
  /** `group/case`. */
  readonly id: string;
  readonly group: string;
  readonly hidden: boolean;
  readonly passed: boolean;
  /** The rule that was tested. */
  readonly about: string;
  /** Each part's share of the case, in percent. */
  readonly parts: Readonly<Record<string, number>>;
  readonly faults: readonly Fault[];
  /** Where it failed: the input, what the program printed, and how to see it again. */
  readonly evidence: readonly string[];
  /** The size of its input files, in bytes. */
  readonly size: number;
  readonly quality?: Quality;
}

export interface GroupResult extends Points {
  readonly name: string;
  readonly passed: number;
  readonly cases: number;
}

/** One mistake, however many cases show it. */
export interface Cause {
  /** As `Fault.cause`. */
  readonly id: string;
  readonly title: string;
  /** The ids of the cases that it explains. No secret case is among them. */
  readonly cases: readonly string[];
  /** The id of the smallest of them. */
  readonly example: string;
  /** A rule, as `key=value`, under which none of them would have this fault. */
  readonly explainedBy?: string;
}

/** A program's whole result, as `--json` prints it. */
export interface Grade extends Points {
  readonly world: string;
  /** Whether a case's points were shared among its parts. */
  readonly partial: boolean;
  /** What the scores in `quality` count. */
  readonly measure: string;
  /** Why the program could not be started, so that every case is failed without a run. */
  readonly cannotStart?: string;
  readonly groups: readonly GroupResult[];
  /** The one that explains the most cases comes first. */
  readonly causes: readonly Cause[];
  readonly cases: readonly CaseResult[];
}
