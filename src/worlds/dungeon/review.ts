import { cellsWhere, type Draft, type DraftProblem, type Review } from "../../core/contract/editor.js";
import { type Cell, countSides, distancesFrom, NOWHERE, UNREACHED } from "../../core/grid/grid.js";
import { counted, listed } from "../../core/text/text.js";
import { contentsOf } from "./draft.js";
import { countMarked, type Dungeon, END_DISTANCE, isTunnel, shareOf, through } from "./dungeon.js";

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

  const problems: DraftProblem[] = [];
  const flag = (cells: Cell[], message: string): void => void (cells.length > 0 && problems.push({ message, cells }));
  if (start === NOWHERE) problems.push({ message: "The dungeon has no start. Paint one." });
  if (end === NOWHERE) problems.push({ message: "The dungeon has no end cave. Paint one." });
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

  const { percent, advice } = nearestPercent(
    countMarked(treasure),
    countMarked(arrows),
    caves,
    monsters > 0 ? grid.size : 0,
    Number(draft.settings.percent),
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

/** The percent that the fewest changes would make true, and what those are. `places` is 0 where no arrows may lie. */
function nearestPercent(
  treasures: number,
  arrows: number,
  caves: number,
  places: number,
  before: number,
): { percent: number; advice?: string } {
  const lacking = (percent: number): number[] => [
    shareOf(percent, caves) - treasures,
    shareOf(percent, places) - arrows,
  ];
  const changes = Array.from({ length: 101 }, (_, percent) =>
    lacking(percent).reduce((all, lack) => all + Math.abs(lack), 0),
  );
  const fewest = Math.min(...changes);
  const percent = changes[before] === fewest ? before : changes.indexOf(fewest);
  if (fewest === 0) return { percent };
  const mends = lacking(percent).flatMap((lack, i) =>
    lack === 0 ? [] : [`${lack > 0 ? "paint" : "erase"} ${counted(Math.abs(lack), ["treasure", "arrow"][i])}`],
  );
  const share =
    places > 0
      ? "of the caves have treasure, and of all places an arrow"
      : "of the caves have treasure, and with no Otyugh there is no arrow";
  return { percent, advice: `Agents are told that ${percent}% ${share}. To make that true, ${listed(mends)}.` };
}
