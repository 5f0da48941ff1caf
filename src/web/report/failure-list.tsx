import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Failure } from "../../core/contract/game.js";
import { pairingOf } from "../../core/results/match.js";
import { usePages } from "./pager.js";
import type { Results } from "./results.js";

const PAGE = 10;

/** An agent's failures of one kind stand together. */
export function FailureList({ results, maps }: { results: Results; maps: readonly number[] }): JSX.Element | null {
  const { report } = results;
  const groups = useMemo(() => {
    const shown = new Set(maps);
    const byCause = new Map<string, number[]>();
    for (const game of report.results.keys()) {
      const failure = results.failureOf(game);
      if (!failure) continue;
      const { agent, map } = pairingOf(report, game);
      const cause = `${agent} ${failure.kind}`;
      if (shown.has(map) && !byCause.get(cause)?.push(game)) byCause.set(cause, [game]);
    }
    return [...byCause.values()].sort((a, b) => b.length - a.length);
  }, [maps]);
  const [page, pager] = usePages(groups, PAGE, "causes");
  if (groups.length === 0) return null;
  return (
    <section class="card" aria-label="Failures">
      <div class="heading">
        <h2>Failures</h2>
        <p class="quiet">Games in which an agent broke a rule or a limit, the commonest cause first.</p>
        {pager}
      </div>
      {page.map((games) => (
        <Cause results={results} games={games} />
      ))}
    </section>
  );
}

function Cause({ results, games }: { results: Results; games: readonly number[] }): JSX.Element {
  const { agents, maps, seeds } = results.report;
  const [[game], pager] = usePages(games, 1, "games");
  const { agent, map, round } = pairingOf(results.report, game);
  const { kind, message } = results.failureOf(game) as Failure;
  return (
    <article class="failure">
      <div class="heading">
        <h3>{agents[agent].label}</h3>
        <span class="badge bad">{kind}</span>
        <p>
          on <a href={results.linkTo(game)}>{maps[map].name}</a>
          {seeds.length > 1 && `, seed ${seeds[round]}`}
        </p>
        {pager}
      </div>
      <pre>{message}</pre>
    </article>
  );
}
