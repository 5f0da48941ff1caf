import type { Prop, Scene, Terrain } from "../contract/scene.js";
import { type Cell, EAST, hasSide, NORTH, SOUTH, WEST } from "../grid/grid.js";

export type Ink = "actor" | Terrain | Prop["kind"] | "fog";

export interface RenderOptions {
  /** The most rows and columns of cells to show, around the actor. */
  readonly rows: number;
  readonly cols: number;
  /** Hide what the agent has not sensed. */
  readonly fog?: boolean;
  readonly paint?: (ink: Ink, text: string) => string;
}

/** Where a cell holds several things, the one listed first is shown. */
const GLYPHS: readonly (readonly [Prop["kind"], string])[] = [
  ["exit", "E"],
  ["otyugh", "X"],
  ["wounded", "x"],
  ["treasure", "$"],
  ["gems", "$"],
  ["arrow", ">"],
  ["pungent", "!"],
  ["faint", "~"],
  ["slain", "%"],
  ["dock", "D"],
  ["start", "S"],
  ["bookmark", "b"],
];
const GROUND: Record<Terrain, string> = { floor: ".", wall: "#", cave: "o", tunnel: "+" };

function glyphAt(scene: Scene, cell: Cell): readonly [Ink, string] {
  if (cell === scene.actor) return ["actor", "@"];
  const props = scene.propsAt(cell);
  const dirt = props.find(({ kind }) => kind === "dirt");
  if (dirt) return ["dirt", String(dirt.count)];
  const terrain = scene.terrainAt(cell);
  return GLYPHS.find(([kind]) => props.some((prop) => prop.kind === kind)) ?? [terrain, GROUND[terrain]];
}

/** The indices of a window of at most `most`, as nearly centred as the map allows. */
function windowAround(centre: number, length: number, most: number): number[] {
  const shown = Math.min(length, Math.max(1, most));
  const first = Math.max(0, Math.min(centre - (shown >> 1), length - shown));
  return Array.from({ length: shown }, (_, i) => first + i);
}

/** Draws the actor's surroundings in text, one string a line. */
export function renderText(
  scene: Scene,
  { fog = false, paint = (_ink, text) => text, ...most }: RenderOptions,
): string[] {
  const { grid, actor } = scene;
  const rows = windowAround(grid.row(actor), grid.rows, most.rows);
  const cols = windowAround(grid.col(actor), grid.cols, most.cols);
  const known = (cell: Cell): boolean => !fog || scene.sensed[cell] === 1;
  const glyph = (cell: Cell): string => (known(cell) ? paint(...glyphAt(scene, cell)) : paint("fog", "·"));
  const cellsOf = (row: number): Cell[] => cols.map((col) => grid.cell(row, col));
  if (scene.passagesAt(actor) === 0) return rows.map((row) => cellsOf(row).map(glyph).join(" "));

  const leads = (cell: Cell, heading: number): boolean =>
    hasSide(scene.passagesAt(cell), heading) && (known(cell) || known(grid.neighbour(cell, heading)));
  const shafts = (row: number, heading: number): string =>
    cellsOf(row)
      .map((cell) => (leads(cell, heading) ? "  │ " : "    "))
      .join("");
  const places = (row: number): string =>
    cellsOf(row)
      .map((cell, i) => {
        const west = leads(cell, WEST) ? (i === 0 ? " ─" : "──") : "  ";
        return `${west}${glyph(cell)}${leads(cell, EAST) ? "─" : " "}`;
      })
      .join("");
  const lines = [shafts(rows[0], NORTH), ...rows.flatMap((row) => [places(row), shafts(row, SOUTH)])];
  return lines.map((line) => line.trimEnd());
}
