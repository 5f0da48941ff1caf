import { Random } from "../grid/random.js";
import { power, squared } from "../math.js";

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

const NORMAL_975 = 1.959964;
const SMALL_T_975 = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469];

/** The 97.5th percentile of Student's t. Past the table, Fisher's expansion is right to within 0.001. */
function studentT(freedom: number): number {
  if (freedom <= SMALL_T_975.length) return SMALL_T_975[freedom - 1];
  const z = NORMAL_975;
  const [z3, z5, z7] = [3, 5, 7].map((exponent) => power(z, exponent));
  const terms = [z, (z3 + z) / 4, (5 * z5 + 16 * z3 + 3 * z) / 96, (3 * z7 + 19 * z5 + 17 * z3 - 15 * z) / 384];
  return sum(terms.map((term, order) => term / power(freedom, order)));
}

function varianceOf(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => squared(value - centre))) / (values.length - 1);
}

/** Half the width of the 95% confidence interval of the mean. It takes at least two values. */
export const marginOfMean = (values: readonly number[]): number =>
  studentT(values.length - 1) * Math.sqrt(varianceOf(values) / values.length);

export type Interval = readonly [low: number, high: number];

/** With fewer differences than this, even all of one sign come by chance more often than 5% of the time. */
export const FEWEST_DIFFERENCES = 6;
/** Up to this many differences, every subset is taken. Past it, as many are drawn at random. */
const MOST_ENUMERATED = 12;
/** Each tail of a 95% interval holds one part in this many. */
const TAIL = 40;

/**
 * The 95% confidence interval for the centre of paired differences, from the means of their subsets (Hartigan's
 * typical values). It leaves out 0 just when the sign-flip permutation test rejects. Unlike Student's t, it keeps its
 * level whatever the skew, the ties or the count. Null with too few differences.
 */
export function pairedInterval(differences: readonly number[]): Interval | null {
  if (differences.length < FEWEST_DIFFERENCES) return null;
  // Neither the order of the pairs nor which side comes first may change the draw.
  const sorted = differences.toSorted((a, b) => Math.abs(a) - Math.abs(b));
  const random = Random.from(sorted.length, "subsets");
  const enumerated = sorted.length <= MOST_ENUMERATED;
  const subsets = 1 << Math.min(sorted.length, MOST_ENUMERATED);
  const means = new Float64Array(subsets - 1);
  for (let subset = 1; subset < subsets; ) {
    let [total, count, bits] = [0, 0, subset];
    for (let index = 0; index < sorted.length; index++, bits >>>= 1) {
      if (!enumerated && index % 32 === 0) bits = random.fraction() * 2 ** 32;
      const taken = bits & 1;
      total += taken * sorted[index];
      count += taken;
    }
    if (count > 0) means[subset++ - 1] = total / count;
  }
  means.sort();
  const outside = Math.floor(subsets / TAIL);
  return [means[outside - 1], means[means.length - outside]];
}

const NORMAL_80 = 0.841621;

/** About how many pairs would show a mean difference like this one, four times in five. Infinite where it is 0. */
export function pairsNeeded(differences: readonly number[]): number {
  const centre = mean(differences);
  if (centre === 0) return Number.POSITIVE_INFINITY;
  const variance = differences.length > 1 ? varianceOf(differences) : 0;
  const untied = differences.filter((difference) => difference !== 0).length / differences.length;
  return Math.ceil(Math.max(squared((NORMAL_975 + NORMAL_80) / centre) * variance, FEWEST_DIFFERENCES / untied));
}
