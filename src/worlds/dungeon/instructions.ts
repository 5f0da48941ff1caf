import { type RenderOptions, textLegend } from "../../core/play/render-text.js";
import { counted } from "../../core/text/text.js";
import type { Dungeon } from "./dungeon.js";
import { END, GEMS, LOOKS, START } from "./looks.js";

// What the terminal game says of how to play it.

const isHunt = ({ settings }: Dungeon): boolean => settings.otyughs === 0;

export function introduction(map: Dungeon): string {
  const lines = isHunt(map)
    ? ["A treasure hunt: gather what gems you can, then reach the end cave (E).", "Type m n to move north."]
    : [
        `Find the end cave alive. Beware of ${counted(map.settings.otyughs, "Otyugh")}. The end cave is a lair.`,
        "A faint smell is one Otyugh two moves away. A stench is one nearer, or several.",
        "It takes two arrows to kill one. Arrows bend with tunnels and count only caves.",
        "Type m n to move north, or s e 2 to shoot into the second cave to the east.",
      ];
  return [...lines, "Type help or ? at any question for the commands."].join("\n");
}

export function help(map: Dungeon): string {
  return [
    "m n     move north; also e, s and w",
    "p       pick up what lies here",
    ...(isHunt(map) ? [] : ["s e 2   shoot east, into the second cave; tunnels do not count"]),
    "h       hint: what the champion would do",
    "help    this list; also ?",
    "q       quit",
    "End each line with Enter. Whole words work too, and so do several commands on a line.",
  ].join("\n");
}

/** The columns that a place takes in a drawing. */
export const PLACE_WIDTH = 4;
const GAP = "   ";

/** Every mark that the map can show, in lines no wider than the view. */
export function legend(map: Dungeon, view: RenderOptions): string[] {
  const { grid, end } = map;
  // A hunt says where the end is, since a large map is shown only in part.
  const locatedEnd = { ...END, label: `end (row ${grid.row(end)}, column ${grid.col(end)})` };
  const looks = isHunt(map) ? { ...LOOKS, props: [START, GEMS, locatedEnd] } : LOOKS;
  const fog = view.fog && !isHunt(map);
  const [plain, painted] = [undefined, view.paint].map((paint) =>
    textLegend(looks, ["cave", "tunnel"], { fog, paint }),
  );
  const lines: string[][] = [];
  let room = 0;
  for (const [index, { length }] of plain.entries()) {
    if (length > room) {
      lines.push([]);
      room = PLACE_WIDTH * view.cols;
    }
    lines[lines.length - 1].push(painted[index]);
    room -= length + GAP.length;
  }
  return lines.map((entries) => entries.join(GAP));
}
