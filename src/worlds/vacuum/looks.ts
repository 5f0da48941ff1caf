import { disc, type Look, type Looks, type PropLook, type Tone } from "../../core/contract/looks.js";

const BROWN: Tone = { light: "#7a5230", dark: "#d9b184" };

export const ROBOT: Look = {
  label: "robot",
  glyph: "@",
  sprite: [
    { d: disc(12, 12, 10.8), fill: "player", stroke: "paper", width: 1.8 },
    { d: "M5.5 9a7.2 7.2 0 0 1 13 0", stroke: "paper", width: 2 },
    { d: disc(12, 13.5, 3), stroke: "paper", width: 1.8 },
  ],
};

export const DOCK: PropLook = {
  label: "dock",
  glyph: "D",
  landmark: true,
  sprite: [
    { d: "M6 1h12a5 5 0 0 1 5 5v12a5 5 0 0 1-5 5H6a5 5 0 0 1-5-5V6a5 5 0 0 1 5-5z", fill: "#0b8a6a" },
    { d: "M13.5 4L7 13.5h4.2L10.5 20 17 10.5h-4.2z", fill: "#ffffff" },
  ],
};

export const DIRT: PropLook = {
  label: "dirt",
  size: 0.54,
  aside: [0.4, -0.4, 0.4],
  growth: 0.06,
  numeral: { light: "#fff8ea", dark: "#2a1c0e" },
  fogged: { opacity: 0.26, numeral: BROWN },
  distantColour: BROWN,
  sprite: [{ d: "M12 2c4-1 6 2 8 4s3 6 1 9-3 7-8 7S4 20 3 16 1 9 4 6s5-3.3 8-4z", fill: BROWN }],
};

export const LOOKS: Looks = { figure: ROBOT, props: [DOCK, DIRT], events: { dead: { burst: true } } };
