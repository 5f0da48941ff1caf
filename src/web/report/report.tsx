import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { gameNumber, pairingOf } from "../../core/results/match.js";
import { counted } from "../../core/text/text.js";
import type { OpenedFiles } from "../open-files.js";
import type { ReportData } from "../page-data.js";
import { linkTo } from "../ui/address.js";
import { Button, Notice, Title } from "../ui/controls.js";
import { Screening } from "../viewer/screening.js";
import { FailureList } from "./failure-list.js";
import { HeatTable } from "./heat-table.js";
import { loadGame } from "./packs.js";
import { Results } from "./results.js";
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
  // Hidden and not removed, the tables keep their order and their page while a game is shown.
  return (
    <>
      {game !== undefined && <Duel key={game} results={results} game={game} />}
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
  const [world, setWorld] = useState<string>();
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
  const unplayed = report.results.filter((result) => !result).length;
  return (
    <>
      <div class="toolbar">
        <Title text={report.title}>
          {counted(report.agents.length, "agent")} · {counted(report.maps.length, "map")} ·{" "}
          {counted(report.results.length, "game")}
        </Title>
        {worlds.length > 1 && (
          <div class="group">
            {[undefined, ...worlds].map((name) => (
              <Button label={name ?? "All worlds"} pressed={world === name} onPress={() => setWorld(name)}>
                {name ? name[0].toUpperCase() + name.slice(1) : "All worlds"}
              </Button>
            ))}
          </div>
        )}
      </div>
      {unplayed > 0 && (
        <Notice>The match was stopped with {counted(unplayed, "game")} to play. Run it again to finish it.</Notice>
      )}
      {standings.maps > 0 && <StandingsTable standings={standings} />}
      <HeatTable results={results} agents={agents} maps={maps} />
      <FailureList results={results} maps={maps} />
    </>
  );
}

/** A game beside the best other game on its map. */
function Duel({ results, game }: { results: Results; game: number }): JSX.Element {
  const { report } = results;
  const pairing = pairingOf(report, game);
  const rival = results.rivalOf(game);
  async function open(): Promise<OpenedFiles> {
    const games = await Promise.all([game, rival ?? []].flat().map((number) => loadGame(report, number)));
    return { ok: true, title: report.maps[pairing.map].name, games, notes: [] };
  }
  const scoreOf = (number: number): number => report.results[number]?.[0] ?? 0;
  const gameOf = (round: number): number => gameNumber(report, { ...pairing, round });
  return (
    <Screening open={open}>
      <nav class="crumbs">
        <Button icon="left" label="Back to the report" keys={["Escape"]} onPress={() => location.assign(linkTo({}))}>
          Report
        </Button>
        {rival !== undefined && (
          <span class="quiet">
            {scoreOf(game) <= scoreOf(rival)
              ? "The best game on this map, beside the next best"
              : "Beside the best game on this map"}
          </span>
        )}
        {report.seeds.length > 1 && (
          <select
            aria-label="Seed"
            value={pairing.round}
            onChange={(event) => location.assign(results.linkTo(gameOf(event.currentTarget.selectedIndex)))}
          >
            {report.seeds.map((seed, round) => (
              <option value={round} disabled={!report.results[gameOf(round)]}>
                Seed {seed}
              </option>
            ))}
          </select>
        )}
      </nav>
    </Screening>
  );
}
