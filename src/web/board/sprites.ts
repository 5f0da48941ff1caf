import type { Palette } from "./palette.js";

/** An SVG path in a box of 24 by 24. A colour is one of the palette's, the player's, or given outright. */
export interface Layer {
  readonly d: string;
  readonly fill?: string;
  readonly stroke?: string;
  readonly width?: number;
}

export function colourOf(name: string | undefined, palette: Palette, player: string): string {
  if (name === undefined) return "transparent";
  if (name === "player") return player;
  return name.startsWith("#") ? name : (palette[name as keyof Palette] as string);
}

const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const wisp = (x: number): string => `M${x} 19c-3-3 3-4 0-7s3-4 0-7`;
const OUTLINE = "#231a2e";

const otyugh = (hide: string, eye: Layer): Layer[] => [
  { d: "M6 14C1 13 4 8 2 5M18 14c5-1 2-6 4-9M12 9V5", stroke: OUTLINE, width: 3.4 },
  { d: "M6 14C1 13 4 8 2 5M18 14c5-1 2-6 4-9M12 9V5", stroke: hide, width: 1.8 },
  { d: "M4 16c0-5 3-8 8-8s8 3 8 8l.5 6-4-1.5-4.5 1.5-4.5-1.5-4 1.5z", fill: hide, stroke: OUTLINE },
  { d: "M6.5 13h11c0 4-2 6-5.5 6s-5.5-2-5.5-6z", fill: OUTLINE },
  { d: "M7.5 13l1.5 3 1.5-3 1.5 3 1.5-3 1.5 3 1.5-3z", fill: "#ffffff" },
  { d: disc(12, 4.2, 3), fill: "#ffffff", stroke: OUTLINE },
  eye,
];

/** All the art, for the canvas and the legend alike. Figures face north. */
export const SPRITES = {
  explorer: [
    { d: disc(12, 12, 10.5), fill: "player", stroke: "paper", width: 2 },
    { d: "M12 5l5.5 12L12 14.2 6.5 17z", fill: "paper", stroke: "paper" },
  ],
  robot: [
    { d: disc(12, 12, 10.8), fill: "player", stroke: "paper", width: 1.8 },
    { d: "M5.5 9a7.2 7.2 0 0 1 13 0", stroke: "paper", width: 2 },
    { d: disc(12, 13.5, 3), stroke: "paper", width: 1.8 },
  ],
  start: [
    { d: disc(12, 12, 8), stroke: "player", width: 2.2 },
    { d: disc(12, 12, 3), fill: "player" },
  ],
  treasure: [
    { d: "M2 11c0-4 2-7 5-7h10c3 0 5 3 5 7v9H2z", fill: "#f5b921", stroke: "#5c3a06", width: 1.4 },
    { d: "M2 11.5h20V20H2z", fill: "#c9800f", stroke: "#5c3a06", width: 1.4 },
    { d: "M10 9h4v6h-4z", fill: "#fff6d6", stroke: "#5c3a06", width: 1.2 },
  ],
  bookmark: [{ d: "M1.5 2h21v20L12 18 1.5 22z", fill: "#7d4fc9", stroke: "paper" }],
  dock: [
    { d: "M6 1h12a5 5 0 0 1 5 5v12a5 5 0 0 1-5 5H6a5 5 0 0 1-5-5V6a5 5 0 0 1 5-5z", fill: "#0b8a6a" },
    { d: "M13.5 4L7 13.5h4.2L10.5 20 17 10.5h-4.2z", fill: "#ffffff" },
  ],
  dirt: [{ d: "M12 2c4-1 6 2 8 4s3 6 1 9-3 7-8 7S4 20 3 16 1 9 4 6s5-3.3 8-4z", fill: "dirt" }],
  exit: [
    { d: "M3 22V11a9 9 0 0 1 18 0v11z", fill: "#0b8a6a", stroke: "paper" },
    { d: "M7.5 22V11.5a4.5 4.5 0 0 1 9 0V22z", fill: "#ffe9a3" },
  ],
  gems: [
    { d: "M1 9l2.5-4h6L12 9l-5.5 7z", fill: "#e0445e", stroke: OUTLINE },
    { d: "M12 9l2.5-4h6L23 9l-5.5 7z", fill: "#3b7df0", stroke: OUTLINE },
    { d: "M5 13.5L8.2 9h7.6l3.2 4.5L12 22z", fill: "#e3fbff", stroke: OUTLINE },
    { d: "M5 13.5h14M9.5 13.5L12 22l2.5-8.5", stroke: OUTLINE, width: 0.6 },
  ],
  arrow: [
    { d: "M4 20L18 6", stroke: OUTLINE, width: 3.6 },
    { d: "M4 20L18 6", stroke: "#e3b168", width: 1.8 },
    { d: "M22 2l-2.5 9L13 4.5z", fill: "#dfe6f0", stroke: OUTLINE },
    { d: "M9 15H4.5L1 18.5l3.7.8.8 3.7L9 19.5z", fill: "#e0592a", stroke: OUTLINE },
  ],
  otyugh: otyugh("#a35fc7", { d: disc(12, 4.2, 1.3), fill: OUTLINE }),
  wounded: [
    ...otyugh("#d9b8e8", { d: "M10 4.2h4", stroke: OUTLINE, width: 1.3 }),
    { d: "M15.5 12.5l6-5", stroke: OUTLINE, width: 1.4 },
    { d: "M20 8.8l.3-3.3 3.4 2.8z", fill: "#e0592a", stroke: OUTLINE, width: 0.7 },
  ],
  slain: [
    { d: "M4 11a8 8 0 0 1 16 0c0 3-1.5 4.5-3.5 5.5V21h-9v-4.5C5.5 15.5 4 14 4 11z", fill: "#ece7dc", stroke: OUTLINE },
    { d: "M7 9.5l3 3m0-3l-3 3M14 9.5l3 3m0-3l-3 3M10.5 18v3M13.5 18v3", stroke: OUTLINE, width: 1.2 },
  ],
  faint: [{ d: wisp(12), stroke: "smell", width: 2.4 }],
  pungent: [{ d: wisp(5.5) + wisp(12) + wisp(18.5), stroke: "smell", width: 2.8 }],
  burst: [
    {
      d: "M12 1l2.5 6.5L21 4.5l-3.5 6.2L23 14l-6.7 1.2L17 22l-5-4.5L7 22l.7-6.8L1 14l5.5-3.3L3 4.5l6.5 3z",
      fill: "alarm",
      stroke: "paper",
    },
  ],
} as const satisfies Record<string, readonly Layer[]>;

export type SpriteName = keyof typeof SPRITES;
