import type { JSX } from "preact";
import { readReplay } from "../../core/play/replay-reader.js";
import { gamesOf, pairingOf } from "../../core/results/match.js";
import { counted, grouped } from "../../core/text/text.js";
import { WORLDS } from "../../worlds/index.js";
import type { NamedGame, OpenGames } from "../files/open-files.js";
import { type GamePack, PACK_PROPERTY, type ReportData } from "../page-data.js";
import { linkTo } from "../ui/address.js";
import { Button } from "../ui/controls.js";
import { capitalised } from "../ui/wording.js";
import { Loader } from "../viewer/loader.js";
import type { Results } from "./results.js";

/** Says which games are shown. With several rounds, "best" holds only within this one. */
export function captionOf(results: Results, game: number): string {
  const { agent, map } = pairingOf(results.report, game);
  const [entry, rival, round] = [results.entry(agent, map), results.rivalOf(game), results.describeRound(game)];
  const sentences: string[] = [];
  if (round && entry) {
    const which = game === entry.worst ? "The worst" : "One";
    sentences.push(
      `${which} of ${counted(entry.games.length, "game")} whose mean is ${grouped(Math.round(entry.score))}.`,
    );
  }
  if (rival !== undefined) {
    const where = round ? `on this map (${round})` : "on this map";
    const lead = results.scoreOf(rival) - results.scoreOf(game);
    if (lead < 0) sentences.push(`Beside the best game ${where}.`);
    else sentences.push(`No agent did better ${where}. Beside it is ${lead > 0 ? "the next best" : "one as good"}.`);
  }
  return sentences.join(" ");
}

/** One of a match's games, beside the best of any other agent in the same round. */
export function ReportedGame({ results, game }: { results: Results; game: number }): JSX.Element {
  const { report } = results;
  const { agent, map } = pairingOf(report, game);
  const rounds = gamesOf(report, agent, map).filter((other) => report.results[other]);
  async function load(): Promise<OpenGames> {
    const games = await Promise.all(
      [game, results.rivalOf(game) ?? []].flat().map((number) => loadGame(report, number)),
    );
    return { title: report.maps[map].name, games };
  }
  return (
    <Loader load={load}>
      <nav class="crumbs">
        <Button icon="left" label="Back to the report" keys={["Escape"]} onPress={() => location.assign(linkTo({}))}>
          Report
        </Button>
        <span class="quiet caption">{captionOf(results, game)}</span>
        {rounds.length > 1 && (
          <select
            aria-label="Game"
            value={game}
            onChange={(event) => location.assign(results.linkTo(Number(event.currentTarget.value)))}
          >
            {rounds.map((other) => (
              <option value={other}>
                {capitalised(results.describeRound(other))}: {grouped(results.scoreOf(other))},{" "}
                {results.endingOf(other)?.outcome}
              </option>
            ))}
          </select>
        )}
      </nav>
    </Loader>
  );
}

/** A page opened from disk may not fetch files, but it may run scripts. */
function loadPack(url: string): Promise<GamePack> {
  const script = document.createElement("script");
  return new Promise<GamePack>((resolve, reject) => {
    const fail = (): void =>
      reject(
        new Error(`Cannot load ${decodeURIComponent(url)}. Keep its folder beside this page, and reload the page.`),
      );
    script.onerror = fail;
    script.onload = () => (PACK_PROPERTY in script ? resolve(script[PACK_PROPERTY] as GamePack) : fail());
    script.src = url;
    document.head.append(script);
  }).finally(() => script.remove());
}

/** Throws an error that says why, where the game cannot be shown. */
async function loadGame(report: ReportData, game: number): Promise<NamedGame> {
  const url = report.scripts.find(([last]) => game <= last)?.[1];
  const { games, maps } = url === undefined ? report.pack : await loadPack(url);
  const packed = games[game];
  if (typeof packed === "string") throw new Error(packed);
  const opened = readReplay(JSON.stringify({ ...packed[1], map: maps[packed[0]] }), WORLDS);
  if (!opened.ok) throw new Error(opened.problems[0].message);
  return { ...opened, name: opened.replay.agent };
}
