import type { CaseResult, Cause, Grade, GroupResult, Points } from "./result.js";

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
  const titles = new Map(cases.flatMap(({ faults }) => faults.map(({ cause, title }) => [cause, title] as const)));
  const causes = [...titles].map(([id, title]) => {
    const explained = cases.flatMap((one) =>
      one.faults.filter(({ cause }) => cause === id).map((fault) => ({ ...one, fault })),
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
