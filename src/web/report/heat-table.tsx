import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { roundCount } from "../../core/results/match.js";
import { counted, grouped } from "../../core/text/text.js";
import { useKept } from "../ui/kept.js";
import { usePages } from "./pager.js";
import type { Entry, Results } from "./results.js";

export interface HeatTableProps {
  readonly results: Results;
  /** Places in the lineup. The agents are in the order of the standings. */
  readonly agents: readonly number[];
  readonly maps: readonly number[];
  /** Stands for what chose them. */
  readonly scope: string;
}

/** What one side of the table is sorted by: an agent or a map, and whether its best or its worst come first. */
interface Order {
  readonly by: number;
  readonly best: boolean;
}

/** The least ratio of each shade after the palest. */
const SHADES = [0.25, 0.5, 0.75, 0.9, 1];
const MAPS_A_PAGE = 25;
const AGENTS_A_PAGE = 15;
/** With more agents than this, their names stand upright. */
const MOST_LEVEL_NAMES = 8;
const FOCUS_MOVES: Record<string, readonly [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function sorted(
  items: readonly number[],
  order: Order | undefined,
  entry: (item: number, by: number) => Entry | undefined,
): readonly number[] {
  if (!order) return items;
  const ratios = new Map(items.map((item) => [item, entry(item, order.by)?.ratio ?? 0]));
  return items.toSorted((a, b) => (order.best ? -1 : 1) * ((ratios.get(a) ?? 0) - (ratios.get(b) ?? 0)));
}

/** Each press of a heading gives its next order: `first`, the reverse, and none. */
function nextOrder(order: Order | undefined, by: number, first: boolean): Order | undefined {
  if (order?.by !== by) return { by, best: first };
  return order.best === first ? { by, best: !first } : undefined;
}

const sortOf = (order: Order | undefined, by: number): "ascending" | "descending" | undefined =>
  order?.by === by ? (order.best ? "descending" : "ascending") : undefined;

export function HeatTable({ results, agents, maps, scope }: HeatTableProps): JSX.Element {
  const { report } = results;
  const [mapOrder, setMapOrder] = useKept<Order | undefined>(`map order:${report.agents.length}`, () => undefined);
  const [agentOrder, setAgentOrder] = useKept<Order | undefined>(`agent order:${report.maps.length}`, () => undefined);
  const orderedMaps = useMemo(
    () => sorted(maps, mapOrder, (map, agent) => results.entry(agent, map)),
    [maps, mapOrder],
  );
  const orderedAgents = useMemo(
    () => sorted(agents, agentOrder, (agent, map) => results.entry(agent, map)),
    [agents, agentOrder],
  );
  const [rows, mapPager] = usePages(orderedMaps, {
    key: "maps",
    scope: JSON.stringify([scope, mapOrder]),
    size: MAPS_A_PAGE,
    what: "maps",
  });
  const [columns, agentPager] = usePages(orderedAgents, {
    key: "agents",
    scope: JSON.stringify([scope, agentOrder]),
    size: AGENTS_A_PAGE,
    what: "agents",
  });
  const rounds = roundCount(report);

  return (
    <section class="card" aria-label="Games">
      <div class="heading">
        <h2>Games</h2>
        <p class="quiet">
          Scores: lower is better.{" "}
          {rounds > 1
            ? `A cell is the mean of ${counted(rounds, "game")}, and opens the worst of them.`
            : "A cell opens its game beside the best on that map."}{" "}
          A name sorts by it.
        </p>
        {agentPager}
        {mapPager}
      </div>
      <div class="scroller">
        <table class={columns.length > MOST_LEVEL_NAMES ? "heat crowded" : "heat"} onKeyDown={moveFocus}>
          <thead>
            <tr>
              <th>
                <button
                  type="button"
                  title="Back to the first order"
                  onClick={() => [setMapOrder, setAgentOrder].map((set) => set(undefined))}
                >
                  Map
                </button>
              </th>
              {columns.map((agent) => (
                <th scope="col" aria-sort={sortOf(mapOrder, agent)}>
                  <button
                    type="button"
                    tabIndex={-1}
                    title={report.agents[agent].label}
                    onClick={() => setMapOrder(nextOrder(mapOrder, agent, false))}
                  >
                    {report.agents[agent].label}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((map) => (
              <tr>
                <th scope="row" aria-sort={sortOf(agentOrder, map)}>
                  <button
                    type="button"
                    tabIndex={-1}
                    title={report.maps[map].name}
                    onClick={() => setAgentOrder(nextOrder(agentOrder, map, true))}
                  >
                    {report.maps[map].name}
                  </button>
                </th>
                {columns.map((agent) => cellOf(results, agent, map))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <ul class="legend" aria-label="Shades">
        <li>Ratio to the best score:</li>
        {[0, ...SHADES].map((least, shade) => (
          <li>
            <i class={`swatch shade-${shade}`} /> {least === 1 ? "best" : `${least}+`}
          </li>
        ))}
        <li>
          <i class="swatch all-lost lost-5" /> nobody won
        </li>
        <li>
          <i class="swatch broken" /> failed
        </li>
      </ul>
    </section>
  );
}

function cellOf(results: Results, agent: number, map: number): JSX.Element {
  const entry = results.entry(agent, map);
  if (!entry) return <td title="Not played yet">·</td>;
  const { score, ratio, games, worst, allLost } = entry;
  const failure = results.failureOf(worst);
  const lost = games.flatMap((game) => results.endingOf(game) ?? []).filter(({ won }) => !won);
  const outcomes = [...new Set(lost.map((ending) => ending.failure?.kind ?? ending.outcome))].join(", ");
  const share = games.length > 1 ? `${lost.length}/${games.length} ` : "";
  const { agents, maps } = results.report;
  const shade = SHADES.filter((least) => ratio >= least).length;
  return (
    <td>
      <a
        href={results.linkTo(worst)}
        tabIndex={-1}
        class={failure ? "broken" : allLost ? `all-lost lost-${shade}` : `shade-${shade}`}
        title={`${agents[agent].label} on ${maps[map].name}: ratio ${ratio.toFixed(3)}`}
      >
        {grouped(Math.round(score))}
        {lost.length > 0 && <small>{share + outcomes}</small>}
      </a>
    </td>
  );
}

/** The table is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  const move = FOCUS_MOVES[event.key];
  const from = (event.target as Element).closest<HTMLTableCellElement>("td, th");
  if (!move || !from) return;
  event.preventDefault();
  const { rows } = event.currentTarget as HTMLTableElement;
  const { rowIndex } = from.parentElement as HTMLTableRowElement;
  for (let far = 1; ; far++) {
    const cell = rows[rowIndex + far * move[0]]?.cells[from.cellIndex + far * move[1]];
    const control = cell?.querySelector<HTMLElement>("a, button");
    control?.focus();
    if (!cell || control) return;
  }
}
