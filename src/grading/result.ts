import { visible } from "../core/text/text.js";
import type { PlannedCase } from "./plan.js";
import { type CaseFault, faultOf, fractionEarned, WHOLE_CASE } from "./verdict.js";

/** Points earned, and the most that could be. Both have at most four decimals, and parts add up to their whole. */
export interface Points {
  readonly points: number;
  readonly outOf: number;
}

/** A program's score on one map beside the champion's, or an agent's mean score in a group. */
export interface Quality {
  readonly score: number;
  /** The case has a fault beyond its form, so it scores as an agent that failed. */
  readonly forfeit?: true;
  readonly champion?: number;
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
  /** The input, what the program printed and how to see it again, where it failed. Or where an agent's score went. */
  readonly evidence: readonly string[];
  /** The size of its input files, in bytes. */
  readonly size: number;
  /** How long it ran. */
  readonly seconds: number;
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
  /** The points that it costs. A case's loss is shared among its faults, by the parts that each costs. */
  readonly cost: number;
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
  /** Why it did not play one valid map. Its points may then be the machine's doing, or another file format's. */
  readonly neverPlayed?: string;
  readonly groups: readonly GroupResult[];
  /** The costliest comes first. */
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

function costOf(fault: CaseFault, { parts, faults, points, outOf }: CaseResult): number {
  const weightOf = (one: CaseFault): number => 1 - fractionEarned({ parts, faults: [one] });
  const all = faults.reduce((total, one) => total + weightOf(one), 0);
  return (outOf - points) * (all > 0 ? weightOf(fault) / all : 1 / faults.length);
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
    const cost = sum(explained.map((one) => costOf(one.fault, one)));
    return { id, title, cost, cases: explained.map((one) => one.id), example: example.id, explainedBy };
  });
  return causes.sort((a, b) => b.cost - a.cost || b.cases.length - a.cases.length);
}

type Heading = Omit<Grade, keyof Points | "groups" | "causes" | "cases">;

function totalled(heading: Heading, cases: readonly CaseResult[]): Grade {
  const { world, partial, measure, cannotStart, neverPlayed } = heading;
  const [groups, causes] = [groupsOf(cases), causesOf(cases)];
  return { ...pointsOf(cases), world, partial, measure, cannotStart, neverPlayed, groups, causes, cases };
}

/** What was made of one case, before its points are rounded and its secrets removed. */
export interface Marked extends Partial<Pick<CaseResult, "parts" | "evidence" | "size" | "seconds" | "quality">> {
  /** The share of its points that it earned. */
  readonly fraction: number;
  readonly faults: readonly CaseFault[];
}

const notRun = faultOf("not-run", WHOLE_CASE, "Grading was stopped before these cases had run.");
const NOT_RUN: Marked = { fraction: 0, faults: [notRun("It earns nothing, since it did not run.")] };
const BLANK = { parts: {}, faults: [], evidence: [], size: 0, seconds: 0 };

/** The grade that these cases make. One that is not marked yet earns nothing. */
export function gradeOf<Planned extends PlannedCase<{ about: string }>>(
  heading: Heading,
  cases: readonly Planned[],
  marked: ReadonlyMap<Planned, Marked>,
): Grade {
  const marks = cases.map((planned) => marked.get(planned) ?? NOT_RUN);
  const points = apportion(cases.map((planned, index) => ({ ...planned, fraction: marks[index].fraction })));
  const results = cases.map(({ id, group, hidden, secret, test }, index): CaseResult => {
    const { fraction: _, ...mark } = marks[index];
    const shown = {
      id: visible(id),
      group: visible(group),
      ...points[index],
      hidden,
      passed: mark.faults.length === 0,
    };
    return { ...shown, about: secret ? "A hidden case." : test.about, ...BLANK, ...(!secret && mark) };
  });
  return totalled(heading, results);
}

/** The grade without its hidden cases, revealed or not. */
export const visiblePart = (grade: Grade): Grade =>
  totalled(
    grade,
    grade.cases.filter(({ hidden }) => !hidden),
  );
