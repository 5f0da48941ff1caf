import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { comparePairs, pairsOf } from "../../core/results/comparison.js";
import { describeComparison, luckAdvice } from "../../core/results/comparison-text.js";
import { WORLDS } from "../../worlds/index.js";
import { useKept } from "../ui/kept.js";
import type { Results } from "./results.js";

export interface ComparisonProps {
  readonly results: Results;
  /** In the order of the standings. The first two are compared until others are picked. */
  readonly agents: readonly number[];
  /** Where only one world's maps count. */
  readonly world: string | undefined;
}

/** The verdict of `fogwalk compare` on any two agents. */
export function ComparisonCard({ results: { report, scoreboard }, agents, world }: ComparisonProps): JSX.Element {
  const labels = agents.map((agent) => report.agents[agent].label);
  const [picked, pick] = useKept<readonly string[]>("compared", () => []);
  const pair = [0, 1].map((side) => (labels.includes(picked[side]) ? picked[side] : labels[side]));
  const [a, b] = pair;
  const [verdict, ...figures] = useMemo(() => {
    if (a === b) return ["Pick two different agents."];
    const [first, second] = pair.map((label) => ({ scoreboard, agent: agents[labels.indexOf(label)] }));
    const pairs = pairsOf(first, second).filter(({ map }) => (world ?? map.world) === map.world);
    const comparison = comparePairs(pairs);
    const advice = luckAdvice({ maps: pairs.map(({ map }) => map), rules: report.rules }, WORLDS);
    return comparison ? describeComparison(comparison, a, b, advice) : ["They have finished no map in common."];
  }, [a, b, world]);
  const choice = (side: number, label: string): JSX.Element => (
    <select
      aria-label={label}
      value={pair[side]}
      onChange={(event) => pick(pair.with(side, event.currentTarget.value))}
    >
      {labels.map((agent) => (
        <option value={agent}>{agent}</option>
      ))}
    </select>
  );
  return (
    <section class="card comparison" aria-label="Comparison">
      <div class="heading">
        <h2>Compare</h2>
        <div class="pair">
          {choice(0, "First agent")} with {choice(1, "Second agent")}
        </div>
      </div>
      <p role="status">
        <b>{verdict}</b> {figures.join(" ")}
      </p>
    </section>
  );
}
