import { basename } from "node:path";
import { actionsOf } from "../../core/contract/replay.js";
import { ORIENTATIONS } from "../../core/grid/orientation.js";
import { counted, listed, quoted, visible } from "../../core/text/text.js";
import type { Control, Execution } from "../course.js";
import { excerpt, listing } from "../show.js";
import { type CaseFault, costs, ENDING, faultOf, type Verdict, WHOLE_CASE } from "../verdict.js";
import { type Convention, type GivenMap, keyOf, type PlayedGame } from "./convention.js";
import type { PluginHost } from "./host.js";
import { againstCount, againstGames, judgeSummary } from "./summary.js";

const PARTS = { game: 30, figures: 15, summary: 25, layout: 15, files: 5, ...ENDING };
/** A game that starts with this many of a plug-in's steps is that plug-in's, whatever goes wrong later. */
const OPENING = 5;
const STEPS_SHOWN = 30;

const noGames = faultOf("no-game-files", WHOLE_CASE, "No game's file is written.");
const missingGames = faultOf("missing-game-files", ["game", "figures"], "Not every plug-in plays every valid map.");
const playedBadMap = faultOf("bad-input-played", ["game"], "A bad map or argument is not refused.");
const misnamed = faultOf("game-file-name", ["files"], "A game's file is not named as the rules say.");
const notPlayed = faultOf(
  "plugin-not-played",
  ["game", "figures", "summary"],
  "The games are not those that the plug-ins play.",
);
const misled = faultOf("plugin-misled", ["game"], "A plug-in plays otherwise than it does under the rules.");
const noErrorFile = faultOf("no-error-file", WHOLE_CASE, "A bad map or plug-in gets no .error file.");
const badInSummary = faultOf("bad-input-in-summary", ["summary"], "A bad map or plug-in is in the summary.");
const unwantedGames = faultOf("game-files-written", WHOLE_CASE, "Games' files are written in spite of -summary_only.");

const newFiles = ({ created }: Execution): string[] =>
  created.size > 0 ? excerpt("The new files", [...created.keys()].join("\n")) : ["It made no file."];

/** Checks every game's file, holds the games to the plug-ins, and holds the summary to the games. */
export async function judgeGames(
  convention: Convention,
  maps: readonly GivenMap[],
  execution: Execution,
): Promise<Verdict> {
  const { created, host } = execution;
  const { algorithms } = host.plugins;
  const fileOf = ({ name }: GivenMap): string => name + convention.extension;
  const showing = (map: GivenMap, fault: CaseFault): CaseFault => ({
    ...fault,
    message: [fault.message, "", ...listing(fileOf(map), map.text)].join("\n"),
  });
  const faults: CaseFault[] = [];
  const games: PlayedGame[] = [];
  const wronglyPlayed = new Set<GivenMap | undefined>();
  for (const [path, start] of created) {
    const name = basename(path);
    const map = maps.find((one) => name.startsWith(one.name)) ?? maps.find((one) => name.includes(one.name));
    if (!map || map.disputed || !convention.isGame(path, start)) continue;
    if (map.map === undefined) {
      wronglyPlayed.add(map);
      faults.push(
        showing(map, playedBadMap(`${fileOf(map)} is not valid, but ${quoted(path)} tells of a game on it.`)),
      );
      continue;
    }
    if (!convention.isWellNamed(path, map.name, algorithms)) {
      faults.push(misnamed(`${quoted(path)} should be ${convention.fileName}.`));
    }
    const game = convention.judgeGame(map.map, path, execution);
    faults.push(...game.faults.map((fault) => showing(map, asOneOfMany(fault))));
    const algorithm = name
      .replace(map.name, "")
      .replace(convention.extension, "")
      .replace(/\.[a-z]+$/, "");
    games.push({ ...game, map, path, algorithm });
  }

  const answer = games.map(({ path }) => created.get(path)).join("");
  if (games.length === 0) {
    const fault = noGames(`Each game needs its file, ${convention.fileName}.`, ...newFiles(execution));
    return { parts: PARTS, faults: [fault], answer };
  }
  const players = (some: readonly PlayedGame[]): number => new Set(some.map(({ algorithm }) => keyOf(algorithm))).size;
  for (const map of maps.filter(({ map, disputed }) => map !== undefined && !disputed)) {
    const played = players(games.filter((game) => game.map === map));
    if (played >= Math.max(players(games), algorithms.length)) continue;
    const found = `${fileOf(map)} has ${counted(played, "game's file", "games' files")}`;
    faults.push(
      showing(
        map,
        missingGames(`The plug-ins are ${visible(listed(algorithms))}, but ${found}.`, ...newFiles(execution)),
      ),
    );
  }
  // The first map is an easy one, where at least one plug-in must get somewhere.
  const onEasy = games.filter(({ map }) => map === maps[0]);
  const idle = onEasy.every(({ fruitless, playable }) => fruitless && playable) ? onEasy.at(0)?.fruitless : undefined;
  if (idle) faults.push(showing(maps[0], idle));
  else if (!faults.some((fault) => costs(fault, "game"))) {
    for (const plugin of algorithms) faults.push(...(await holdToPlugin(host, plugin, maps, games)));
  }
  faults.push(
    ...judgeSummary(convention.summaryOf(execution), maps, (cells) =>
      againstGames(
        cells.filter(({ map }) => !wronglyPlayed.has(map)),
        games,
      ),
    ),
  );
  const firstOfEach = faults.filter((fault, index) => faults.findIndex(({ kind }) => kind === fault.kind) === index);
  return { parts: PARTS, faults: firstOfEach, answer, played: games.some(({ played }) => played) };
}

/** Among many games, one game's figures are not parts of their own, and one false file is not the whole case. */
function asOneOfMany(fault: CaseFault): CaseFault {
  const parts = fault.parts === WHOLE_CASE ? ["game", "figures", "layout"] : fault.parts;
  return { ...fault, parts: [...new Set(parts.map((part) => (part in PARTS ? part : "figures")))] };
}

/** The steps that a file tells of. Programs differ in whether they ask for a last answer, so that is left out. */
const stepsOf = ({ replay, ending }: PlayedGame): string[] =>
  [...actionsOf(replay ?? { actions: "" })].slice(0, ending.steps);

/** Whether a file holds these actions under any naming of the sides. A program may end a game once it is won. */
function tellsOf(game: PlayedGame, actions: readonly string[]): boolean {
  const told = stepsOf(game);
  const isWhole = game.ending.won || told.length >= actions.length - 1;
  return (
    isWhole && told.every((step, at) => at < actions.length && told.indexOf(step) === actions.indexOf(actions[at]))
  );
}

/**
 * One of the games must be the one that the plug-in plays in fogwalk's host. One is enough, since a plug-in's static
 * variables may carry something from its first game into the others.
 */
async function holdToPlugin(
  host: PluginHost,
  plugin: string,
  maps: readonly GivenMap[],
  games: readonly PlayedGame[],
): Promise<CaseFault[]> {
  const inOrder = maps.flatMap((map) => games.filter((game) => game.map === map));
  let closest: { game: PlayedGame; shared: number; own: readonly string[] } | undefined;
  // No plug-in can tell that its simulator holds the map upside down.
  for (let orientation = 0; orientation < ORIENTATIONS; orientation++) {
    for (const game of inOrder) {
      const own = await host.actionsOn(plugin, game.map.map, orientation);
      if (!own || tellsOf(game, own)) return [];
      const shared = [...stepsOf(game), ""].findIndex((step, at) => step !== own[at]);
      if (orientation === 0 && shared > (closest?.shared ?? -1)) closest = { game, shared, own };
    }
  }
  if (!closest || !(await host.isSteady(plugin, maps[0].map))) return [];
  const { game, shared, own } = closest;
  const from = Math.max(0, shared - STEPS_SHOWN / 2);
  const near = (actions: readonly string[]): string => actions.slice(from, from + STEPS_SHOWN).join("") || "(no step)";
  return [
    (shared < OPENING ? notPlayed : misled)(
      `No game's file holds what ${visible(plugin)} plays in fogwalk's own simulator. The closest is ${quoted(game.path)}, ` +
        `which differs after ${counted(shared, "step")}.`,
      `From step ${from + 1}, the plug-in plays ${near(own)}, and the file has ${near(stepsOf(game))}.`,
      "Is the plug-in asked for each step, and is it told all that the rules say?",
    ),
  ];
}

/** Adds to a verdict that a bad file must get its `.error` file, and stay out of the summary. */
export function judgeErrorFiles(convention: Convention, bad: string, verdict: Verdict, execution: Execution): Verdict {
  const [name] = bad.split(".");
  const { source, rows } = convention.summaryOf(execution);
  const faults = [...verdict.faults];
  if (![name, bad].some((stem) => execution.created.has(`${stem}.error`)))
    faults.push(
      noErrorFile(`${bad} is not valid, so ${name}.error belongs in the working folder.`, ...newFiles(execution)),
    );
  if (rows.flat().some((cell) => keyOf(cell) === name)) faults.push(badInSummary(`${source} must leave ${bad} out.`));
  return { ...verdict, faults };
}

/** With no games' files to check, the summary is believed as far as the control's games were the plug-ins' own. */
export function judgeSummaryOnly(
  convention: Convention,
  maps: readonly GivenMap[],
  execution: Execution,
  control?: Control,
): Verdict {
  const written = [...execution.created].some(([path, start]) => convention.isGame(path, start));
  const { length } = execution.host.plugins.algorithms;
  const faults = [
    ...(written ? [unwantedGames("Only the summary may be written.", ...newFiles(execution))] : []),
    ...judgeSummary(convention.summaryOf(execution), maps, (cells) => againstCount(cells, maps, length)),
  ].map((fault) => (costs(fault, "summary") ? { ...fault, parts: WHOLE_CASE } : fault));
  const unproven = control?.faults.filter((fault) => costs(fault, "game") && costs(fault, "summary")) ?? [];
  return {
    parts: PARTS,
    faults: faults.length > 0 ? faults : unproven.map((fault) => ({ ...fault, indirect: true })),
    answer: "",
  };
}
