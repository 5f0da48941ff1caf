import type { JSX } from "preact";
import type { Standing, Standings } from "../../core/results/standings.js";
import { sum } from "../../core/results/statistics.js";
import { counted, grouped } from "../../core/text/text.js";
import { usePages } from "./pager.js";

const PAGE = 15;
const percent = (share: number): string => `${100 * share}%`;

export interface StandingsProps {
  readonly standings: Standings;
  /** The labels of the agents to list. */
  readonly shown: ReadonlySet<string>;
  readonly scope: string;
}

export function StandingsTable({ standings, shown, scope }: StandingsProps): JSX.Element {
  const found = standings.rows.filter(({ agent }) => shown.has(agent));
  const [rows, pager] = usePages(found, { key: "standings", scope, size: PAGE, what: "agents" });
  return (
    <section class="card" aria-label="Standings">
      <div class="heading">
        <h2>Standings</h2>
        <p class="quiet">
          Over {counted(standings.maps, "map")}, ranked by {standings.rankedBy === "ratio" ? "ratio" : "games won"}. The
          ratio is the mean of (best score + 1) / (own score + 1), so 1 is the best there can be.
        </p>
        {pager}
      </div>
      <table class="standings">
        <thead>
          <tr>
            <th>#</th>
            <th class="text">Agent</th>
            <th>Ratio</th>
            <th class="text">95% interval</th>
            <th>Maps won</th>
            <th>Games won</th>
            <th>Failures</th>
            <th class="text">Outcomes</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row {...row} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Row({ rank, agent, ratio, interval, mapsWon, gamesWon, games, outcomes, failures }: Standing): JSX.Element {
  const [low, high] = interval ?? [ratio, ratio];
  const failed = sum(Object.values(failures));
  return (
    <tr>
      <td class="rank">{rank}</td>
      <th class="text agent" scope="row" title={agent}>
        {agent}
      </th>
      <td class="ratio">{ratio.toFixed(3)}</td>
      <td class="interval">
        <div>
          <span class="track" aria-hidden="true">
            <i class="range" style={{ left: percent(low), width: percent(high - low) }} />
            <i class="mean" style={{ left: percent(ratio) }} />
          </span>
          <span class="quiet">{interval ? `${low.toFixed(3)}–${high.toFixed(3)}` : "needs two maps"}</span>
        </div>
      </td>
      <td data-unit={mapsWon === 1 ? "map won" : "maps won"}>{grouped(mapsWon)}</td>
      <td data-unit="games won">
        {grouped(gamesWon)} <span class="quiet">of {grouped(games)}</span>
      </td>
      <td data-unit={failed === 1 ? "failure" : "failures"} class={failed > 0 ? "failed" : undefined}>
        {grouped(failed)}
      </td>
      <td class="text outcomes">
        {Object.entries(outcomes).map(([outcome, count]) => (
          <span>
            {grouped(count)} <span class="quiet">{outcome}</span>{" "}
          </span>
        ))}
      </td>
    </tr>
  );
}
