import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { printRules } from "../../core/contract/rules.js";
import { counted, quoted } from "../../core/text/text.js";
import type { ReportData } from "../page-data.js";
import { Button, Notice, Title } from "../ui/controls.js";
import { useKept } from "../ui/kept.js";
import { capitalised, dotted } from "../ui/wording.js";
import { ComparisonCard } from "./comparison-card.js";
import { FailureList } from "./failure-list.js";
import { HeatTable } from "./heat-table.js";
import { ReportedGame } from "./reported-game.js";
import { Results } from "./results.js";
import { search } from "./search.js";
import { StandingsTable } from "./standings-table.js";

export function Report({ report, address }: { report: ReportData; address: URLSearchParams }): JSX.Element {
  const results = useMemo(() => new Results(report), [report]);
  const overview = useMemo(() => <Overview results={results} />, [results]);
  const game = results.gameAt(address);
  const followed = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    if (game === undefined) followed.current?.focus();
    else scrollTo(0, 0);
  }, [game]);
  // Hidden and not removed, the tables keep the focus and need no sorting again after a game is shown.
  return (
    <>
      {game !== undefined && <ReportedGame key={game} results={results} game={game} />}
      <main
        class="report"
        hidden={game !== undefined}
        onFocusIn={({ target }) => {
          followed.current = target as HTMLElement;
        }}
      >
        {overview}
      </main>
    </>
  );
}

function Overview({ results }: { results: Results }): JSX.Element {
  const { report, scoreboard } = results;
  const worlds = [...new Set(report.maps.map((map) => map.world))].sort();
  const [asked, setWorld] = useKept<string | undefined>("world", () => undefined);
  const world = worlds.find((name) => name === asked);
  const [query, setQuery] = useKept("search", () => "");
  const { standings, agents, maps } = useMemo(() => {
    const table = scoreboard.standings(world);
    const places = new Map(table.rows.map(({ agent }, place) => [agent, place]));
    const placeOf = (agent: number): number => places.get(report.agents[agent].label) ?? 0;
    return {
      standings: table,
      agents: [...report.agents.keys()].sort((a, b) => placeOf(a) - placeOf(b)),
      maps: [...report.maps.keys()].filter((map) => world === undefined || report.maps[map].world === world),
    };
  }, [world]);
  const found = useMemo(() => search(results, agents, maps, query), [agents, query]);
  const scope = JSON.stringify([world, query]);
  const rules = Object.values(report.rules ?? {}).flatMap(printRules);
  const unplayed = report.results.filter((result) => !result).length;
  return (
    <>
      <div class="toolbar">
        <Title text={report.title}>
          {dotted(
            counted(report.agents.length, "agent"),
            counted(report.maps.length, "map"),
            counted(report.results.length, "game"),
            ...rules,
          )}
        </Title>
        {worlds.length > 1 && (
          <div class="group">
            {[undefined, ...worlds].map((name) => (
              <Button label={name ?? "All worlds"} pressed={world === name} onPress={() => setWorld(name)}>
                {capitalised(name ?? "all worlds")}
              </Button>
            ))}
          </div>
        )}
        <input
          type="search"
          aria-label="Find an agent, a map, an outcome or a failure"
          placeholder="Agent, map, outcome or failure"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      {unplayed > 0 && (
        <Notice>The match was stopped with {counted(unplayed, "game")} to play. Run it again to finish it.</Notice>
      )}
      {found.agents.length === 0 ? (
        <p class="card quiet" role="status">
          No agent, map, outcome or failure has {quoted(query.trim())} in it.
        </p>
      ) : (
        <>
          {standings.maps > 0 && (
            <StandingsTable
              standings={standings}
              shown={new Set(found.agents.map((agent) => report.agents[agent].label))}
              scope={scope}
            />
          )}
          {agents.length > 1 && <ComparisonCard results={results} agents={agents} world={world} />}
          <HeatTable results={results} agents={found.agents} maps={found.maps} scope={scope} />
          <FailureList results={results} games={found.failures} scope={scope} />
        </>
      )}
    </>
  );
}
