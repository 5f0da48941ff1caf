import {
  disc,
  type Looks,
  START as PLAIN_START,
  PLAYER,
  type PropLook,
  type Shape,
  type Sprite,
  type Tone,
} from "../../core/contract/looks.js";

const OUTLINE = "#231a2e";
const STINK: Tone = { light: "#5f8f16", dark: "#b4dc5f" };
/** The sizes of what fits in a cave, and of what fills one. */
const [SMALL, LARGE] = [0.42, 0.56];

const wisp = (x: number): string => `M${x} 19c-3-3 3-4 0-7s3-4 0-7`;

const monster = (hide: Tone, eye: Shape): Sprite => [
  { d: "M6 14C1 13 4 8 2 5M18 14c5-1 2-6 4-9M12 9V5", stroke: OUTLINE, width: 3.4 },
  { d: "M6 14C1 13 4 8 2 5M18 14c5-1 2-6 4-9M12 9V5", stroke: hide, width: 1.8 },
  { d: "M4 16c0-5 3-8 8-8s8 3 8 8l.5 6-4-1.5-4.5 1.5-4.5-1.5-4 1.5z", fill: hide, stroke: OUTLINE },
  { d: "M6.5 13h11c0 4-2 6-5.5 6s-5.5-2-5.5-6z", fill: OUTLINE },
  { d: "M7.5 13l1.5 3 1.5-3 1.5 3 1.5-3 1.5 3 1.5-3z", fill: "#ffffff" },
  { d: disc(12, 4.2, 3), fill: "#ffffff", stroke: OUTLINE },
  eye,
];

export const START: PropLook = { ...PLAIN_START, size: SMALL };

export const END: PropLook = {
  label: "end cave",
  glyph: "E",
  textStyle: ["bold", "green"],
  size: SMALL,
  aside: [0.28, -0.26, 0.38],
  landmark: true,
  sprite: [
    { d: "M3 22V11a9 9 0 0 1 18 0v11z", fill: "#0b8a6a", stroke: "paper" },
    { d: "M7.5 22V11.5a4.5 4.5 0 0 1 9 0V22z", fill: "#ffe9a3" },
  ],
};

export const GEMS: PropLook = {
  label: "gems",
  glyph: "$",
  textStyle: ["yellow"],
  size: SMALL,
  aside: [-0.22, 0.24, 0.32],
  sprite: [
    { d: "M1 9l2.5-4h6L12 9l-5.5 7z", fill: "#e0445e", stroke: OUTLINE },
    { d: "M12 9l2.5-4h6L23 9l-5.5 7z", fill: "#3b7df0", stroke: OUTLINE },
    { d: "M5 13.5L8.2 9h7.6l3.2 4.5L12 22z", fill: "#e3fbff", stroke: OUTLINE },
    { d: "M5 13.5h14M9.5 13.5L12 22l2.5-8.5", stroke: OUTLINE, width: 0.6 },
  ],
};

export const ARROW: PropLook = {
  label: "arrow",
  glyph: ">",
  textStyle: ["blue"],
  size: SMALL,
  aside: [0.23, 0.23, 0.3],
  sprite: [
    { d: "M4 20L18 6", stroke: OUTLINE, width: 3.6 },
    { d: "M4 20L18 6", stroke: "#e3b168", width: 1.8 },
    { d: "M22 2l-2.5 9L13 4.5z", fill: "#dfe6f0", stroke: OUTLINE },
    { d: "M9 15H4.5L1 18.5l3.7.8.8 3.7L9 19.5z", fill: "#e0592a", stroke: OUTLINE },
  ],
};

export const OTYUGH: PropLook = {
  label: "Otyugh",
  glyph: "X",
  textStyle: ["bold", "red"],
  size: LARGE,
  sprite: monster("#a35fc7", { d: disc(12, 4.2, 1.3), fill: OUTLINE }),
};

export const WOUNDED: PropLook = {
  label: "wounded",
  glyph: "x",
  textStyle: ["red"],
  size: LARGE,
  sprite: [
    ...monster("#d9b8e8", { d: "M10 4.2h4", stroke: OUTLINE, width: 1.3 }),
    { d: "M15.5 12.5l6-5", stroke: OUTLINE, width: 1.4 },
    { d: "M20 8.8l.3-3.3 3.4 2.8z", fill: "#e0592a", stroke: OUTLINE, width: 0.7 },
  ],
};

export const SLAIN: PropLook = {
  label: "slain",
  glyph: "%",
  size: SMALL,
  aside: [0, -0.27, 0.24],
  sprite: [
    { d: "M4 11a8 8 0 0 1 16 0c0 3-1.5 4.5-3.5 5.5V21h-9v-4.5C5.5 15.5 4 14 4 11z", fill: "#ece7dc", stroke: OUTLINE },
    { d: "M7 9.5l3 3m0-3l-3 3M14 9.5l3 3m0-3l-3 3M10.5 18v3M13.5 18v3", stroke: OUTLINE, width: 1.2 },
  ],
};

export const FAINT: PropLook = {
  label: "faint smell",
  glyph: "~",
  textStyle: ["magenta"],
  aside: [-0.21, -0.2, 0.26],
  wash: { colour: STINK, opacity: 0.14 },
  sprite: [{ d: wisp(12), stroke: STINK, width: 2.4 }],
};

export const PUNGENT: PropLook = {
  label: "pungent smell",
  glyph: "!",
  textStyle: ["bold", "red"],
  aside: [-0.2, -0.2, 0.24],
  wash: { colour: STINK, opacity: 0.34 },
  sprite: [{ d: wisp(5.5) + wisp(12) + wisp(18.5), stroke: STINK, width: 2.8 }],
};

const HIT = { missile: ARROW.sprite, burst: true };

export const LOOKS: Looks = {
  figure: PLAYER,
  props: [END, OTYUGH, WOUNDED, GEMS, ARROW, START, PUNGENT, FAINT, SLAIN],
  events: {
    eaten: { figure: OTYUGH.sprite, burst: true },
    miss: { missile: ARROW.sprite },
    wounded: HIT,
    killed: HIT,
  },
};
