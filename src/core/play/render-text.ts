import type { Look, Looks, TextStyle } from "../contract/looks.js";
import type { Scene, Terrain } from "../contract/scene.js";
import { type Cell, EAST, hasSide, NORTH, SOUTH, WEST } from "../grid/grid.js";

export interface RenderOptions {
  /** The most rows and columns of cells to show, around the actor. */
  readonly rows: number;
  readonly cols: number;
  /** Hide what the agent has not sensed. */
  readonly fog?: boolean;
  /** Gives a glyph its style, for a terminal that has colours. */
  readonly paint?: (text: string, style: readonly TextStyle[]) => string;
}

type Glyph = Pick<Look, "glyph" | "textStyle">;

const GROUND: Record<Terrain, string> = { floor: ".", wall: "#", cave: "o", tunnel: "+" };
const FOG: Glyph = { glyph: "·", textStyle: ["dim"] };

const painted = ({ glyph = "1-9", textStyle }: Glyph, paint: RenderOptions["paint"]): string =>
  paint && textStyle ? paint(glyph, textStyle) : glyph;

function glyphAt(scene: Scene, cell: Cell): Glyph {
  const { figure, props } = scene.looks;
  if (cell === scene.actor) return figure;
  const [first] = scene.propsAt(cell).toSorted((a, b) => props.indexOf(a.look) - props.indexOf(b.look));
  if (!first) return { glyph: GROUND[scene.terrainAt(cell)] };
  return { glyph: String(first.count), ...first.look };
}

/** What each glyph of a drawing means, such as "@ you": the figure, the props, these terrains, and any fog. */
export function textLegend(
  { figure, props }: Looks,
  terrains: readonly Terrain[],
  { fog, paint }: Pick<RenderOptions, "fog" | "paint"> = {},
): string[] {
  const ground = terrains.map((label) => ({ label, glyph: GROUND[label] }));
  const looks = [figure, ...props, ...ground, ...(fog ? [{ ...FOG, label: "unseen" }] : [])];
  return looks.map((look) => `${painted(look, paint)} ${look.label}`);
}

/** The indices of a window of at most `most`, as nearly centred as the map allows. */
export function windowAround(centre: number, length: number, most: number): number[] {
  const shown = Math.min(length, Math.max(1, most));
  const first = Math.max(0, Math.min(centre - (shown >> 1), length - shown));
  return Array.from({ length: shown }, (_, i) => first + i);
}

/** Draws the actor's surroundings in text, one string a line. */
export function renderText(scene: Scene, { fog = false, paint, ...most }: RenderOptions): string[] {
  const { grid, actor } = scene;
  const rows = windowAround(grid.row(actor), grid.rows, most.rows);
  const cols = windowAround(grid.col(actor), grid.cols, most.cols);
  const known = (cell: Cell): boolean => !fog || scene.sensed[cell] === 1;
  const glyph = (cell: Cell): string => painted(known(cell) ? glyphAt(scene, cell) : FOG, paint);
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
