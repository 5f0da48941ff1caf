import type { CaseFault } from "./verdict.js";

/** Points earned, and the most that could be. Both have at most four decimals, and parts add up to their whole. */
export interface Points {
  readonly points: number;
  readonly outOf: number;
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
  readonly faults: readonly CaseFault[];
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

/** All the faults of one kind, however many cases show it. */
export interface Cause {
  /** Their kind. */
  readonly id: string;
  readonly title: string;
  /** The ids of the cases that it explains. No secret case is among them. */
  readonly cases: readonly string[];
  /** The id of the smallest of them. */
  readonly example: string;
  /** A rule, as `key=value`, under which none of them would have this fault. */
  readonly explainedBy?: string;
}

/** A program's whole result, in the shape of `--json`. */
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

/** Points are counted in whole ten-thousandths, so that sums are exact. */
const UNITS = 10_000;

const sum = (values: readonly number[]): number =>
  values.reduce((total, value) => total + Math.round(value * UNITS), 0) / UNITS;

const pointsOf = (all: readonly Points[]): Points => ({
  points: sum(all.map(({ points }) => points)),
  outOf: sum(all.map(({ outOf }) => outOf)),
});

/** A case before rounding: its exact share of its group's points, and the fraction of that which it earned. */
export interface Credit {
  readonly group: string;
  readonly outOf: number;
  readonly fraction: number;
}

/**
 * Rounds each case's points by rounding its group's running total, so that no error builds up.
 * The cases that earn most are counted first, so the points earned are rounded once too.
 */
export function apportion(credits: readonly Credit[]): Points[] {
  const totals = new Map<string, number>();
  const rounded: Points[] = [];
  for (const [index, { group, outOf, fraction }] of [...credits.entries()].sort(
    ([, a], [, b]) => b.fraction - a.fraction,
  )) {
    const before = totals.get(group) ?? 0;
    totals.set(group, before + outOf);
    const units = Math.round((before + outOf) * UNITS) - Math.round(before * UNITS);
    rounded[index] = { points: Math.round(units * fraction) / UNITS, outOf: units / UNITS };
  }
  return rounded;
}

export function byGroup(cases: readonly CaseResult[]): [string, CaseResult[]][] {
  const names = new Set(cases.map(({ group }) => group));
  return [...names].map((name) => [name, cases.filter(({ group }) => group === name)]);
}

function groupsOf(cases: readonly CaseResult[]): GroupResult[] {
  return byGroup(cases).map(([name, own]) => ({
    name,
    ...pointsOf(own),
    passed: own.filter(({ passed }) => passed).length,
    cases: own.length,
  }));
}

function causesOf(cases: readonly CaseResult[]): Cause[] {
  const titles = new Map(cases.flatMap(({ faults }) => faults.map(({ kind, title }) => [kind, title] as const)));
  const causes = [...titles].map(([id, title]) => {
    const explained = cases.flatMap((one) =>
      one.faults.filter(({ kind }) => kind === id).map((fault) => ({ ...one, fault })),
    );
    // A case that shows this cause alone is clearer than a smaller one that shows several.
    const [example] = explained.toSorted(
      (a, b) =>
        Number(a.fault.indirect ?? 0) - Number(b.fault.indirect ?? 0) ||
        a.faults.length - b.faults.length ||
        a.size - b.size,
    );
    const explainedBy = example.fault.explainedBy?.find((rule) =>
      explained.every(({ fault }) => fault.explainedBy?.includes(rule)),
    );
    return { id, title, cases: explained.map((one) => one.id), example: example.id, explainedBy };
  });
  return causes.sort((a, b) => b.cases.length - a.cases.length);
}

/** The grade that these cases make. */
export function totalled(
  { world, partial, measure, cannotStart }: Pick<Grade, "world" | "partial" | "measure" | "cannotStart">,
  cases: readonly CaseResult[],
): Grade {
  return {
    ...pointsOf(cases),
    world,
    partial,
    measure,
    cannotStart,
    groups: groupsOf(cases),
    causes: causesOf(cases),
    cases,
  };
}

/** The grade without its hidden cases, revealed or not. */
export const visiblePart = (grade: Grade): Grade =>
  totalled(
    grade,
    grade.cases.filter(({ hidden }) => !hidden),
  );
