import { readFileSync } from "node:fs";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { type Colour, disc, type Placement, type Sprite } from "../core/contract/looks.js";
import { colourOf, PALETTES } from "../core/contract/palette.js";
import type { Scene } from "../core/contract/scene.js";
import { type Cell, COL_STEP, HEADINGS, hasSide, ROW_STEP } from "../core/grid/grid.js";
import { windowAround } from "../core/play/render-text.js";

/** Every picture has the same size, since a video's frames, and the tiles of a vector's, must. */
const PIXELS = 512;
/** Of a larger map, only this many rows and columns around the actor are drawn. */
const MOST_CELLS = 64;
const FULL_SIZE = 0.96;
const FOG_OPACITY = 0.72;
const PALETTE = PALETTES.light;

/** As strokes in a sprite's box, since the machine may have no fonts. */
const DIGITS = [
  "M8 9a4 4 0 0 1 8 0v6a4 4 0 0 1-8 0z",
  "M9 8l4-3v14",
  "M8 8.5a4 3.5 0 0 1 8 0c0 4-8 6-8 10.5h8",
  "M8 5h8l-5 5.5a4.3 4.3 0 1 1-3 7",
  "M14.5 19V5L7 15h10",
  "M15.5 5H9l-.5 6a4.5 4.2 0 1 1-.5 7",
  "M14 5c-4 2-6 6-6 10a4 4 0 1 0 0-.1",
  "M8 5h8l-5 14",
  disc(12, 8.2, 3.2) + disc(12, 15.2, 3.8),
  "M10 19c4-2 6-6 6-10a4 4 0 1 0 0 .1",
];

const css = (colour: Colour | undefined): string => colourOf(colour, { palette: PALETTE, player: PALETTE.players[0] });

function drawSprite(sprite: Sprite, [x, y, size]: Placement, turns = 0): string {
  const paths = sprite.map(
    ({ d, fill, stroke, width = 1 }) =>
      `<path d="${d}" fill="${css(fill)}" stroke="${css(stroke)}" stroke-width="${width}"/>`,
  );
  const transform = `translate(${x} ${y}) rotate(${90 * turns}) scale(${size / 24}) translate(-12 -12)`;
  return `<g transform="${transform}">${paths.join("")}</g>`;
}

function drawNumber(number: number, [x, y, height]: Placement, stroke: Colour): string[] {
  const digits = [...String(number)];
  const size = height / Math.max(1, 0.6 * digits.length);
  return digits.map((digit, place) => {
    const across = 0.5 * size * (place - (digits.length - 1) / 2);
    return drawSprite([{ d: DIGITS[Number(digit)], stroke, width: 2.6 }], [x + across, y, size]);
  });
}

/** The scene as SVG, in layers: the ground, what lies on it, the fog over what has not been sensed, and the actor. */
function draw(scene: Scene): string {
  const { grid, actor, looks } = scene;
  const rows = windowAround(grid.row(actor), grid.rows, MOST_CELLS);
  const cols = windowAround(grid.col(actor), grid.cols, MOST_CELLS);
  const ground = { wall: "", floor: "", cave: "", tunnel: "", fog: "" };
  const props: string[] = [];
  for (const cell of rows.flatMap((row): Cell[] => cols.map((col) => grid.cell(row, col)))) {
    const [x, y, terrain] = [grid.col(cell), grid.row(cell), scene.terrainAt(cell)];
    const square = `M${x - 0.5} ${y - 0.5}h1v1h-1z`;
    const place = terrain === "cave" ? disc(x, y, 0.39) : terrain === "tunnel" ? disc(x, y, 0.13) : square;
    ground[terrain === "tunnel" ? "cave" : terrain] += place;
    for (const heading of HEADINGS)
      if (hasSide(scene.passagesAt(cell), heading))
        ground.tunnel += `M${x} ${y}l${COL_STEP[heading] / 2} ${ROW_STEP[heading] / 2}`;
    if (!scene.sensed[cell]) ground.fog += square;

    const here = scene.propsAt(cell);
    const shared = cell === actor || here.filter(({ look }) => !look.wash).length > 1;
    for (const { look, count = 0 } of here) {
      const { wash, aside, numeral, size = FULL_SIZE, growth = 0 } = look;
      const [across, down, least] = aside && (shared || wash) ? aside : [0, 0, size];
      if (wash) props.push(`<path d="${place}" fill="${css(wash.colour)}" fill-opacity="${wash.opacity}"/>`);
      props.push(drawSprite(look.sprite, [x + across, y + down, least * (1 + growth * count)]));
      if (numeral) props.push(...drawNumber(count, [x + across, y + down, Math.min(least, 0.6)], numeral));
    }
  }

  const figure = (scene.event && looks.events?.[scene.event.kind]?.figure) || looks.figure.sprite;
  const turns = figure === looks.figure.sprite ? scene.heading : 0;
  const size = scene.passagesAt(actor) ? 0.5 : 0.8;
  // Whole pixels, so that cells meet with no seam.
  const scale = Math.floor(PIXELS / Math.max(rows.length, cols.length));
  const [left, top] = [cols, rows].map((shown) => ((PIXELS - scale * shown.length) >> 1) + scale * (0.5 - shown[0]));
  const cavern = (colour: string, rim: number): string =>
    `<g stroke="${colour}" fill="${colour}" stroke-linecap="butt">
      <path d="${ground.tunnel}" stroke-width="${0.26 + rim}"/><path d="${ground.cave}" stroke-width="${rim}"/></g>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${PIXELS}" height="${PIXELS}">
    <g transform="translate(${left} ${top}) scale(${scale})" stroke-linecap="round" stroke-linejoin="round">
      <path d="${ground.floor}" fill="${PALETTE.floor}"/><path d="${ground.wall}" fill="${PALETTE.wall}"/>
      ${cavern(PALETTE.wall, 0.07)}${cavern(PALETTE.floor, 0)}${props.join("")}
      <path d="${ground.fog}" fill="${PALETTE.fog}" fill-opacity="${FOG_OPACITY}"/>
      ${drawSprite(figure, [grid.col(actor), grid.row(actor), size], turns)}
    </g></svg>`;
}

let loaded: Promise<void> | undefined;

/** The scene as a square of RGBA pixels. */
export async function picture(scene: Scene): Promise<Uint8Array> {
  loaded ??= initWasm(readFileSync(join(__dirname, "resvg.wasm")));
  await loaded;
  const svg = new Resvg(draw(scene), { background: PALETTE.fog, font: { loadSystemFonts: false } });
  const image = svg.render();
  const { pixels } = image;
  image.free();
  svg.free();
  return pixels;
}
