import { cellsWhere, type Draft, exactlyOne, type Layout, linesFrom, type Review } from "../../core/contract/editor.js";
import {
  type Cell,
  countSides,
  distancesFrom,
  EAST,
  Grid,
  NOWHERE,
  opposite,
  SOUTH,
  UNREACHED,
} from "../../core/grid/grid.js";
import { collect } from "../../core/text/problem.js";
import { counted, listed } from "../../core/text/text.js";
import { PITCH, PLACE } from "./drawing.js";
import { countMarked, type Dungeon, END_DISTANCE, isTunnel, shareOf, through } from "./dungeon.js";
import { readHead } from "./format.js";

/**
 * What a draft's cell holds, a bit each. A passage is kept once, at its west or north end. The last two tell of the
 * file: that it has a + here, or text that is neither a place nor a passage.
 */
export const MARK = { east: 1, south: 2, start: 4, end: 8, treasure: 16, arrow: 32, otyugh: 64, plus: 128, stray: 256 };

export const has = (value: number, mark: number): boolean => (value & mark) !== 0;

export const sideMark = (heading: number): number => (heading === EAST ? MARK.east : MARK.south);

export function layoutOf(text: string): Layout | undefined {
  const head = collect(readHead(text));
  if (!head.ok) return undefined;
  const { rows, cols, wrap, percent, otyughs } = head.map.stated;
  const marks: Record<string, number> = {
    S: MARK.start,
    E: MARK.end | (otyughs > 0 ? MARK.otyugh : 0),
    X: MARK.otyugh,
    "+": MARK.plus,
    $: MARK.treasure,
    ">": MARK.arrow,
    "-": MARK.east,
  };
  return {
    rows,
    cols,
    settings: { wrap: wrap ? "wrap" : "", percent: String(percent) },
    cellSize: [PITCH, 2],
    mapLines: () => linesFrom(head.map.firstLine, 2 * rows),
    readCell([place, below]) {
      const stray = PLACE.test(place) && /^\|?\s*$/.test(below) ? 0 : MARK.stray;
      const south = below.includes("|") ? MARK.south : 0;
      return [...place].reduce((all, character) => all | (marks[character] ?? 0), stray | south);
    },
  };
}

/** What is drawn, right or wrong. A passage across a solid border is left out, and comes back if the border wraps. */
export function contentsOf({ rows, cols, cells, settings }: Draft): Omit<Dungeon, "settings"> {
  const grid = new Grid(rows, cols, settings.wrap !== "");
  const exits = new Uint8Array(grid.size);
  for (const [cell, value] of cells.entries()) {
    for (const heading of [EAST, SOUTH]) {
      const beyond = grid.neighbour(cell, heading);
      if (beyond === NOWHERE || !has(value, sideMark(heading))) continue;
      exits[cell] |= 1 << heading;
      exits[beyond] |= 1 << opposite(heading);
    }
  }
  const layer = (mark: number): Uint8Array => Uint8Array.from(cells, (value) => Number(has(value, mark)));
  const [start, end] = [MARK.start, MARK.end].map((mark) => cells.findIndex((value) => has(value, mark)));
  const otyughs = layer(MARK.otyugh);
  // Wherever there are Otyughs, one is in the end cave.
  if (end !== NOWHERE && otyughs.includes(1)) otyughs[end] = 1;
  return { grid, exits, treasure: layer(MARK.treasure), arrows: layer(MARK.arrow), otyughs, start, end };
}

const NOT_A_TUNNEL = "Move it, or give this place one passage more or fewer: with two it is a tunnel.";

/** Holds a drawing to the rules by which dungeons are built, and works out the settings that it stands for. */
export function review(draft: Draft): Review<Dungeon> {
  const contents = contentsOf(draft);
  const { grid, exits, treasure, arrows, otyughs, start, end } = contents;
  const where = (test: (cell: Cell) => unknown): Cell[] => cellsWhere(draft, (_, cell) => Boolean(test(cell)));
  const tunnels = where((cell) => isTunnel(exits[cell]));
  const distances =
    start === NOWHERE ? undefined : distancesFrom(grid, start, (cell, way) => through(contents, cell, way));
  const isCutOff = (cell: Cell): boolean => distances?.[cell] === UNREACHED;
  const [monsters, caves] = [countMarked(otyughs), grid.size - tunnels.length];

  const marked = (mark: number): Cell[] => cellsWhere(draft, (value) => has(value, mark));
  const problems = [
    ...exactlyOne(marked(MARK.start), "dungeon", "start"),
    ...exactlyOne(marked(MARK.end), "dungeon", "end cave"),
  ];
  const flag = (cells: Cell[], message: string): void => void (cells.length > 0 && problems.push({ message, cells }));
  flag(marked(MARK.stray), "The file has text here that is neither a place nor a passage. Erase it.");
  flag(
    tunnels.filter((cell) => cell === start),
    `The start must be a cave. ${NOT_A_TUNNEL}`,
  );
  flag(
    tunnels.filter((cell) => cell === end),
    `The end must be a cave. ${NOT_A_TUNNEL}`,
  );
  flag(
    tunnels.filter((cell) => treasure[cell]),
    `Treasure lies only in a cave. ${NOT_A_TUNNEL}`,
  );
  flag(
    tunnels.filter((cell) => otyughs[cell] && cell !== end),
    `An Otyugh lives only in a cave. ${NOT_A_TUNNEL}`,
  );
  if (otyughs[start]) flag([start], "No Otyugh lives at the start. Erase it, or move the start.");
  const short = start === NOWHERE || end === NOWHERE ? 0 : END_DISTANCE - grid.manhattan(start, end);
  if (short > 0)
    flag(
      [end],
      `The end must be ${END_DISTANCE} or more rows and columns from the start. Move them ${short} farther apart.`,
    );
  flag(where(isCutOff), "No way leads here from the start. Draw a passage to it.");

  const { percent, advice } = percentFor(
    countMarked(treasure),
    countMarked(arrows),
    caves,
    monsters > 0 ? grid.size : 0,
    draft.settings.percent,
  );
  const sound = problems.length === 0;
  if (advice) problems.push({ message: advice, warning: true });
  const passages = exits.reduce((count, sides) => count + countSides(sides), 0) / 2;
  const interconnectivity = Math.max(0, passages - (grid.size - 1));
  const settings = {
    rows: grid.rows,
    cols: grid.cols,
    interconnectivity,
    percent,
    wrap: grid.wraps,
    otyughs: monsters,
  };
  return {
    map: sound ? { settings, ...contents } : undefined,
    problems,
    derived: { Interconnectivity: interconnectivity, Percent: percent, Otyughs: monsters },
    isCutOff,
  };
}

/**
 * The percent that is stated, or else the one that the fewest changes would make true; and what would make it true.
 * `places` is 0 where no arrows may lie.
 */
function percentFor(
  treasures: number,
  arrows: number,
  caves: number,
  places: number,
  stated: string,
): { percent: number; advice?: string } {
  const lacking = (percent: number): number[] => [
    shareOf(percent, caves) - treasures,
    shareOf(percent, places) - arrows,
  ];
  const changes = Array.from({ length: 101 }, (_, percent) =>
    lacking(percent).reduce((all, lack) => all + Math.abs(lack), 0),
  );
  const fewest = Math.min(...changes);
  const percent = stated === "" ? changes.indexOf(fewest) : Number(stated);
  if (changes[percent] === 0) return { percent };
  const mends = lacking(percent).flatMap((lack, i) =>
    lack === 0 ? [] : [`${lack > 0 ? "paint" : "erase"} ${counted(Math.abs(lack), ["treasure", "arrow"][i])}`],
  );
  const share =
    places > 0
      ? "of the caves have treasure, and of all places an arrow"
      : "of the caves have treasure, and with no Otyugh there is no arrow";
  const or = fewest === 0 ? `, or set Percent to ${changes.indexOf(0)}` : "";
  return { percent, advice: `Agents are told that ${percent}% ${share}. To make that true, ${listed(mends)}${or}.` };
}
