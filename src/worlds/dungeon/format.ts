import { countSides, EAST, Grid, hasSide, SOUTH } from "../../core/grid/grid.js";
import type { Parsing, Problem } from "../../core/text/problem.js";
import { lineEndProblem, Settings, setsKey, settingOn } from "../../core/text/settings.js";
import { counted, linesOf } from "../../core/text/text.js";
import { settingsFault } from "./builder.js";
import { Drawing, PITCH } from "./drawing.js";
import { countMarked, type Dungeon, type DungeonSettings, isTunnel, shareOf } from "./dungeon.js";

// The .dungeon file, which docs/formats.md describes.

const VERSION = 1;
const KEYS = ["Version", "Rows", "Cols", "Percent", "Wrap", "Otyughs"] as const;
const LEGEND = "fogwalk dungeon: S start, E end, X Otyugh, o cave, + tunnel, $ treasure, > arrow";

export const looksLikeDungeon = (text: string): boolean => setsKey(text, "Otyughs");

interface Head {
  /** All but the interconnectivity, which only the map gives. */
  readonly stated: DungeonSettings;
  readonly percentLine: number | undefined;
  /** Where the map begins. */
  readonly firstLine: number;
}

export function* readHead(text: string): Parsing<Head> {
  const lineEnds = lineEndProblem(text);
  if (lineEnds) return yield* refuse(lineEnds);
  const lines = linesOf(text);
  const settings = new Settings(KEYS);
  let line = 0;
  let next = lines.next();
  for (; !next.done; next = lines.next()) {
    line++;
    if (next.value.trim() === "" || !(settings.started || settings.keyOn(next.value))) continue;
    if (settings.complete || !settingOn(next.value)) break;
    yield* settings.take(next.value, line);
    if (settings.values.Version > VERSION) {
      const message = `The file is of format ${settings.values.Version}, but this fogwalk reads up to ${VERSION}.`;
      return yield* refuse({ message: `${message} Upgrade fogwalk.`, line });
    }
  }
  yield* settings.reportMissing(line || 1);
  if (!settings.good) return undefined;

  const { Rows: rows, Cols: cols, Percent: percent, Wrap: wraps, Otyughs: otyughs } = settings.values;
  if (wraps > 1) return yield* refuse({ message: "Wrap must be 0 or 1.", line: settings.lineOf("Wrap") });
  const stated = { rows, cols, interconnectivity: 0, percent, wrap: wraps === 1, otyughs };
  const fault = settingsFault(stated);
  if (fault) return yield* refuse({ message: fault, line: settings.lineOf("Rows") });
  return { stated, percentLine: settings.lineOf("Percent"), firstLine: next.done ? line + 1 : line };
}

export function* readDungeon(text: string): Parsing<Dungeon> {
  const head = yield* readHead(text);
  if (!head) return undefined;
  const { stated, percentLine, firstLine } = head;
  const { rows, cols, percent, wrap, otyughs } = stated;
  const drawing = new Drawing(new Grid(rows, cols, wrap), firstLine);
  let index = -firstLine;
  for (const line of linesOf(text)) if (++index >= 0) yield* drawing.read(line, index);
  if (!drawing.faulty) yield* drawing.check(otyughs);
  if (drawing.faulty) return undefined;

  const { tunnels, ...layers } = drawing.layers;
  const passages = layers.exits.reduce((count, exits) => count + countSides(exits), 0) / 2;
  const treasures = shareOf(percent, layers.grid.size - countMarked(tunnels));
  const arrows = otyughs > 0 ? shareOf(percent, layers.grid.size) : 0;
  if (countMarked(layers.treasure) !== treasures || countMarked(layers.arrows) !== arrows) {
    const expected = `${counted(treasures, "treasure")} and ${counted(arrows, "arrow")}`;
    yield {
      message: `Warning: Percent tells agents to expect ${expected}, which the map lacks.`,
      line: percentLine,
    };
  }
  return { settings: { ...stated, interconnectivity: passages - (layers.grid.size - 1) }, ...layers };
}

function* refuse(problem: Problem): Parsing<never> {
  yield problem;
  return undefined;
}

export function printDungeon(dungeon: Dungeon): string {
  const { grid, exits, treasure, arrows, otyughs, start, end } = dungeon;
  const { rows, cols, percent, wrap } = dungeon.settings;
  const values = [VERSION, rows, cols, percent, Number(wrap), dungeon.settings.otyughs];
  const lines = [LEGEND, ...KEYS.map((key, i) => `${key} = ${values[i]}`), ""];
  for (let row = 0; row < rows; row++) {
    const places: string[] = [];
    const southward: string[] = [];
    for (let cell = grid.cell(row, 0); places.length < cols; cell++) {
      const mark = cell === start ? "S" : cell === end ? "E" : otyughs[cell] ? "X" : isTunnel(exits[cell]) ? "+" : "o";
      const place = mark + (treasure[cell] ? "$" : "") + (arrows[cell] ? ">" : "");
      places.push(place.padEnd(PITCH, hasSide(exits[cell], EAST) ? "-" : " "));
      southward.push(hasSide(exits[cell], SOUTH) ? "|   " : "    ");
    }
    lines.push(places.join("").trimEnd(), southward.join("").trimEnd());
  }
  return `${lines.join("\n").trimEnd()}\n`;
}
