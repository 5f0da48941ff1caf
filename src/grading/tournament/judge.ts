import { basename } from "node:path";
import { counted, listed, quoted, visible } from "../../core/text/text.js";
import type { Execution } from "../course.js";
import type { Fault } from "../result.js";
import { excerpt } from "../show.js";
import { ENDING, faultOf, type Verdict, WHOLE_CASE } from "../verdict.js";
import { type Convention, keyOf } from "./convention.js";
import { judgeSummary, type PlayedGame, type TournamentMap } from "./summary.js";

const PARTS = { game: 30, figures: 15, summary: 25, layout: 15, files: 5, ...ENDING };

const noGames = faultOf("no-game-files", WHOLE_CASE, "No game's file is written.");
const missingGames = faultOf("missing-game-files", ["game", "figures"], "Not every plug-in plays every valid map.");
const playedBadMap = faultOf("bad-input-played", ["game"], "A bad map or argument is not refused.");
const misnamed = faultOf("game-file-name", ["files"], "A game's file is not named as the rules say.");

/** Checks every game's file, and holds the summary to those files. */
export function judgeTournament(convention: Convention, maps: readonly TournamentMap[], execution: Execution): Verdict {
  const { created, algorithms } = execution;
  const faults: Fault[] = [];
  const games: PlayedGame[] = [];
  for (const [path, start] of created) {
    const name = basename(path);
    const map = maps.find((one) => name.startsWith(one.name)) ?? maps.find((one) => name.includes(one.name));
    if (!map || map.open || !convention.isGame(path, start)) continue;
    if (map.map === undefined) {
      faults.push(
        playedBadMap(`${map.name}${convention.extension} is not valid, but ${quoted(path)} tells of a game on it.`),
      );
      continue;
    }
    if (!convention.isWellNamed(path, map.name, algorithms)) {
      faults.push(misnamed(`${quoted(path)} should be ${convention.fileName}.`));
    }
    const file = convention.judgeGame(map.map, path, execution);
    faults.push(...file.faults.map(asOneOfMany));
    games.push({
      map,
      path,
      cell: file.cell,
      algorithm: name
        .replace(map.name, "")
        .replace(convention.extension, "")
        .replace(/\.[a-z]+$/, ""),
    });
  }

  const files = created.size > 0 ? excerpt("The new files", [...created.keys()].join("\n")) : ["It made no file."];
  const answer = games.map(({ path }) => created.get(path)).join("");
  if (games.length === 0) {
    return { parts: PARTS, faults: [noGames(`Each game needs its file, ${convention.fileName}.`, ...files)], answer };
  }
  const players = new Set(games.map(({ algorithm }) => keyOf(algorithm))).size;
  for (const map of maps.filter(({ map, open }) => map !== undefined && !open)) {
    const played = new Set(games.filter((game) => game.map === map).map(({ algorithm }) => keyOf(algorithm))).size;
    if (played >= Math.max(players, algorithms.length)) continue;
    const given = `The plug-ins are ${visible(listed(algorithms))}`;
    faults.push(
      missingGames(
        `${given}, but ${map.name}${convention.extension} has ${counted(played, "game's file", "games' files")}.`,
        ...files,
      ),
    );
  }
  faults.push(...judgeSummary(convention.summaryOf(execution), maps, games));
  const firstOfEach = faults.filter((fault, index) => faults.findIndex(({ cause }) => cause === fault.cause) === index);
  return { parts: PARTS, faults: firstOfEach, answer };
}

/** Among many games, one game's figures are not parts of their own, and one false file is not the whole case. */
function asOneOfMany(fault: Fault): Fault {
  const parts = fault.parts === WHOLE_CASE ? ["game", "figures", "layout"] : fault.parts;
  return { ...fault, parts: [...new Set(parts.map((part) => (part in PARTS ? part : "figures")))] };
}
