import { log } from "../math.js";
import type { Colour } from "./looks.js";

export type Theme = "light" | "dark";

/** Colours that matter differ in lightness or along the blue-orange axis, and never stand without a shape. */
export interface Palette {
  readonly theme: Theme;
  readonly paper: string;
  readonly ink: string;
  readonly fog: string;
  readonly foggedWall: string;
  readonly foggedCave: string;
  readonly floor: string;
  readonly wall: string;
  readonly seam: string;
  readonly alarm: string;
  /** The first player's and the second's. */
  readonly players: readonly [string, string];
  /** From one visit to the most. */
  readonly heat: readonly string[];
}

export const PALETTES: Readonly<Record<Theme, Palette>> = {
  light: {
    theme: "light",
    paper: "#ffffff",
    ink: "#1b2333",
    fog: "#dde2eb",
    foggedWall: "#b9c2d2",
    foggedCave: "#e9ecf2",
    floor: "#fffaec",
    wall: "#35425c",
    seam: "#eee6d0",
    alarm: "#e0592a",
    players: ["#1769d6", "#c9540a"],
    heat: ["#fff0b8", "#ffdf8e", "#fec76d", "#fca95c", "#f48758", "#e2655e", "#c44869", "#993371"],
  },
  dark: {
    theme: "dark",
    paper: "#171d29",
    ink: "#e8ecf4",
    fog: "#0e131c",
    foggedWall: "#273145",
    foggedCave: "#151b27",
    floor: "#3b4254",
    wall: "#8b9bba",
    seam: "#454d61",
    alarm: "#ff8a5c",
    players: ["#62adff", "#ffa14f"],
    heat: ["#4a4448", "#644b45", "#80523f", "#9d5c36", "#b96c2e", "#d3852d", "#e7a63f", "#f6cd69"],
  },
};

/** The CSS colour for one of a world's. */
export function colourOf(
  colour: Colour | undefined,
  { palette, player }: { palette: Palette; player: string },
): string {
  if (colour === undefined) return "transparent";
  if (colour === "player") return player;
  if (colour === "paper" || colour === "alarm") return palette[colour];
  return typeof colour === "string" ? colour : colour[palette.theme];
}

/** Which of the heat colours a count of visits takes, on a logarithmic scale. */
export function heatLevel(visits: number, most: number, levels: number): number {
  return Math.min(levels - 1, Math.round((log(visits) / log(Math.max(most, 4))) * (levels - 1)));
}
