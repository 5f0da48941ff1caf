/** A chance of death as a percentage. Only a proof gives exactly 0 or 1, so nothing else is rounded to those. */
export function describeRisk(risk: number): string {
  if (risk > 0 && risk < 0.01) return "under 1%";
  if (risk > 0.99 && risk < 1) return "over 99%";
  return `${Math.round(100 * risk)}%`;
}
