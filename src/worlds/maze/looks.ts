import { type Looks, PLAYER, type PropLook, START } from "../../core/contract/looks.js";

export const TREASURE: PropLook = {
  label: "treasure",
  glyph: "$",
  landmark: true,
  sprite: [
    { d: "M2 11c0-4 2-7 5-7h10c3 0 5 3 5 7v9H2z", fill: "#f5b921", stroke: "#5c3a06", width: 1.4 },
    { d: "M2 11.5h20V20H2z", fill: "#c9800f", stroke: "#5c3a06", width: 1.4 },
    { d: "M10 9h4v6h-4z", fill: "#fff6d6", stroke: "#5c3a06", width: 1.2 },
  ],
};

export const BOOKMARK: PropLook = {
  label: "bookmark",
  glyph: "b",
  numeral: "#ffffff",
  aside: [0.4, -0.4, 0.7],
  sprite: [{ d: "M1.5 2h21v21L12 20 1.5 23z", fill: "#7d4fc9", stroke: "paper" }],
};

export const LOOKS: Looks = { figure: PLAYER, props: [TREASURE, START, BOOKMARK] };
