import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { pairingOf } from "../../core/match.js";
import { counted } from "../../core/text.js";
import { usePages } from "./pager.js";
import type { Results } from "./results.js";

const PAGE = 10;
const MOST_LINKS = 6;

/** An agent's failures with one and the same message stand together. */
export function FailureList({ results, maps }: { results: Results; maps: readonly number[] }): JSX.Element | null {
  const { report } = results;
  const groups = useMemo(() => {
    const shown = new Set(maps);
    const byCause = new Map<string, number[]>();
    report.results.forEach((result, game) => {
      if (result?.[2] === undefined) return;
      const { agent, map } = pairingOf(report, game);
      const cause = `${agent} ${result[2]}`;
      if (shown.has(map) && !byCause.get(cause)?.push(game)) byCause.set(cause, [game]);
    });
    return [...byCause.values()].sort((a, b) => b.length - a.length);
  }, [maps]);
  const [page, pager] = usePages(groups, PAGE, "causes");
  if (groups.length === 0) return null;

  const nameOf = (game: number): string => {
    const { map, round } = pairingOf(report, game);
    return report.maps[map].name + (report.seeds.length > 1 ? ` (seed ${report.seeds[round]})` : "");
  };
  return (
    <section class="card" aria-label="Failures">
      <div class="heading">
        <h2>Failures</h2>
        <p class="quiet">Games in which an agent broke a rule or a limit, the commonest cause first.</p>
        {pager}
      </div>
      {page.map((games) => (
        <article class="failure">
          <h3>
            {report.agents[pairingOf(report, games[0]).agent].label}
            <span class="badge bad">{results.failureOf(games[0])?.kind}</span>
            <span class="quiet">{counted(games.length, "game")}</span>
          </h3>
          <pre>{results.failureOf(games[0])?.message}</pre>
          <p>
            {games.slice(0, MOST_LINKS).map((game) => (
              <a href={results.linkTo(game)}>{nameOf(game)}</a>
            ))}
            {games.length > MOST_LINKS && <span class="quiet">and {counted(games.length - MOST_LINKS, "other")}</span>}
          </p>
        </article>
      ))}
    </section>
  );
}
