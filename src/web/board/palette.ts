export type Theme = "light" | "dark";

/** Colours that matter differ in lightness or along the blue-orange axis, and never stand without a shape. */
export interface Palette {
  readonly paper: string;
  readonly ink: string;
  readonly fog: string;
  readonly foggedWall: string;
  readonly foggedCave: string;
  readonly floor: string;
  readonly wall: string;
  readonly seam: string;
  readonly dirt: string;
  readonly onDirt: string;
  readonly alarm: string;
  readonly smell: string;
  /** The first player's and the second's. */
  readonly players: readonly [string, string];
  /** From one visit to the most. */
  readonly heat: readonly string[];
}

export const PALETTES: Readonly<Record<Theme, Palette>> = {
  light: {
    paper: "#ffffff",
    ink: "#1b2333",
    fog: "#dde2eb",
    foggedWall: "#b9c2d2",
    foggedCave: "#e9ecf2",
    floor: "#fffaec",
    wall: "#35425c",
    seam: "#eee6d0",
    dirt: "#7a5230",
    onDirt: "#fff8ea",
    alarm: "#e0592a",
    smell: "#5f8f16",
    players: ["#1769d6", "#c9540a"],
    heat: ["#fff0b8", "#ffdf8e", "#fec76d", "#fca95c", "#f48758", "#e2655e", "#c44869", "#993371"],
  },
  dark: {
    paper: "#171d29",
    ink: "#e8ecf4",
    fog: "#0e131c",
    foggedWall: "#273145",
    foggedCave: "#151b27",
    floor: "#3b4254",
    wall: "#8b9bba",
    seam: "#454d61",
    dirt: "#d9b184",
    onDirt: "#2a1c0e",
    alarm: "#ff8a5c",
    smell: "#b4dc5f",
    players: ["#62adff", "#ffa14f"],
    heat: ["#4a4448", "#644b45", "#80523f", "#9d5c36", "#b96c2e", "#d3852d", "#e7a63f", "#f6cd69"],
  },
};

/** Which of the heat colours a count of visits takes, on a logarithmic scale. */
export function heatLevel(visits: number, most: number, levels: number): number {
  return Math.min(levels - 1, Math.round((Math.log(visits) / Math.log(Math.max(most, 4))) * (levels - 1)));
}
