export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

const NORMAL_975 = 1.959964;
const SMALL_T_975 = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469];

/** The 97.5th percentile of Student's t. Past the table, Fisher's expansion is right to within 0.001. */
function studentT(freedom: number): number {
  if (freedom <= SMALL_T_975.length) return SMALL_T_975[freedom - 1];
  const z = NORMAL_975;
  const terms = [z, (z ** 3 + z) / 4, (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96];
  terms.push((3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384);
  return sum(terms.map((term, power) => term / freedom ** power));
}

/** Half the width of the 95% confidence interval of the mean. It takes at least two values. */
export function marginOfMean(values: readonly number[]): number {
  const centre = mean(values);
  const freedom = values.length - 1;
  const variance = sum(values.map((value) => (value - centre) ** 2)) / freedom;
  return studentT(freedom) * Math.sqrt(variance / values.length);
}
