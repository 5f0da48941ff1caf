// ECMAScript leaves the last bits of Math.exp, Math.log, `**` and their like to each engine, and one bit can change
// an agent's choice or a verdict. These use only + - * and /, which every engine rounds alike.

/** The logarithm of 2 in two parts. The first is short enough to be multiplied by any exponent exactly. */
const LN2_HIGH = 2977044471 / 4294967296;
const LN2_LOW = 1.9082149292705877e-10;
const LEAST_NORMAL = 2.2250738585072014e-308;
const bits = new DataView(new ArrayBuffer(8));

export const squared = (x: number): number => x * x;

/** The exponent is a whole number from 0. For any other, take `exp(exponent * log(base))`. */
export function power(base: number, exponent: number): number {
  let product = 1;
  for (let rest = exponent, factor = base; rest > 0; rest >>>= 1, factor *= factor) if (rest & 1) product *= factor;
  return product;
}

/** The powers of 2 from -540 to 540. Two of them reach any exponent that a number can have. */
const TWO_TO = Float64Array.from({ length: 1081 }, (_, i) => (i < 540 ? power(0.5, 540 - i) : power(2, i - 540)));

/** Within two units in the last place: a power of 2, times Taylor's series for what is left. */
export function exp(x: number): number {
  if (x < -746) return 0;
  if (!(x < 710)) return x * Number.POSITIVE_INFINITY;
  const twos = Math.floor(x * Math.LOG2E + 0.5);
  const r = x - twos * LN2_HIGH - twos * LN2_LOW;
  const r2 = r * r;
  const even = 1 / 2 + r2 * (1 / 24 + r2 * (1 / 720 + r2 * (1 / 40320 + r2 * (1 / 3628800 + r2 * (1 / 479001600)))));
  const odd =
    1 / 6 + r2 * (1 / 120 + r2 * (1 / 5040 + r2 * (1 / 362880 + r2 * (1 / 39916800 + r2 * (1 / 6227020800)))));
  const half = twos >> 1;
  return (1 + (r + r2 * (even + r * odd))) * TWO_TO[540 + half] * TWO_TO[540 + twos - half];
}

/** The natural logarithm, within two units in the last place: the exponent's, plus the series of 2 artanh. */
export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? Number.NEGATIVE_INFINITY : Number.NaN;
  if (x === Number.POSITIVE_INFINITY) return x;
  if (x < LEAST_NORMAL) return log(x * TWO_TO[540 + 64]) - 64 * Math.LN2;
  bits.setFloat64(0, x * Math.SQRT1_2);
  const twos = (bits.getUint16(0) >> 4) - 1022;
  const half = twos >> 1;
  const f = x * TWO_TO[540 - half] * TWO_TO[540 + half - twos] - 1;
  const s = f / (2 + f);
  const z = s * s;
  const late = 2 / 13 + z * (2 / 15 + z * (2 / 17 + z * (2 / 19 + z * (2 / 21))));
  const series = z * (2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9 + z * (2 / 11 + z * late)))));
  return twos * LN2_HIGH + (f - (s * (f - series) - twos * LN2_LOW));
}

/** The probability that has these log-odds. */
export const logistic = (logOdds: number): number => 1 / (1 + exp(-logOdds));
