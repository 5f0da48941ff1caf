import type { HouseFormat } from "../../worlds/vacuum/house.js";

// Only inputs are written here: what each must lead to comes from the engine. Courses agree on all of them.

/** A case's name, the rule that it tests, and its house file, if it has one. */
export type Row<Content = string | undefined> = readonly [name: string, about: string, content: Content];

export const FRACTIONAL_CHARGING = "charging-keeps-the-fraction";

type Draw = (maxSteps: number | string, maxBattery: number | string, ...body: string[]) => string;

const sized = (rows: number, cols: number): Draw => {
  return (maxSteps, maxBattery, ...body) =>
    `A test house\nMaxSteps = ${maxSteps}\nMaxBattery = ${maxBattery}\nRows = ${rows}\nCols = ${cols}\n${body.join("\n")}\n`;
};

/** Houses are drawn once, with `#` for a wall, and written in either format. */
const DRAW: Record<HouseFormat, Draw> = {
  house: (maxSteps, maxBattery, ...body) =>
    sized(body.length, body[0].length)(maxSteps, maxBattery, ...body).replaceAll("#", "W"),
  plain: (maxSteps, maxBattery, ...body) =>
    `max_steps = ${maxSteps}\nmax_battery_steps = ${maxBattery}\n\n${body.join("\n")}\n`,
};

const HALL = ["######", "#D 21#", "######"];

/** Plain programs pad in different ways, so these are for the `.house` format alone. */
const PADDING: readonly Row[] = [
  ["no-walls-drawn", "Walls surround the map, drawn or not.", sized(2, 3)(200, 40, "1D2", "3 1")],
  ["short-rows", "A short row is filled with floor.", sized(3, 4)(200, 40, "DW2", "1", "WW3W")],
  ["empty-row", "An empty line is a row of floor.", sized(3, 3)(200, 40, "WDW", "", "4W5")],
  ["missing-rows", "Missing rows are floor.", sized(3, 3)(200, 40, "DW6", "2W")],
  ["beyond-the-size", "What lies beyond Rows and Cols is ignored.", sized(2, 3)(200, 40, "D 3 9D", "1W1W9", "99D")],
  ["other-characters", "Any other character is floor.", sized(3, 6)(200, 40, "WWWWWW", "WDx.7W", "WWWWWW")],
];

function badFiles(format: HouseFormat): Row[] {
  const draw = DRAW[format];
  const own: Row =
    format === "plain"
      ? ["wrong-character", "A character that means nothing is an error.", draw(50, 20, "#####", "#D?1#", "#####")]
      : ["dock-beyond-the-size", "A dock beyond the size does not count.", sized(1, 3)(50, 20, "1 2D")];
  return [
    ["no-such-file", "A file that does not exist is an error.", undefined],
    ["empty-file", "An empty file is an error.", ""],
    ["no-dock", "A house needs a dock.", draw(50, 20, "#####", "# 12#", "#####")],
    ["two-docks", "A house has only one dock.", draw(50, 20, "#####", "#D1D#", "#####")],
    ["missing-setting", "Every setting must be there.", draw(50, 20, ...HALL).replace(/^.*battery.*\n/im, "")],
    ["not-a-number", "A setting must be a number.", draw("many", 20, ...HALL)],
    ["negative-number", "A setting cannot be negative.", draw(50, -20, ...HALL)],
    own,
  ];
}

export function vacuumCases(format: HouseFormat): { control: Row; groups: Record<string, readonly Row[]> } {
  const draw = DRAW[format];
  const groups: Record<string, readonly Row[]> = {
    report: [
      [
        "finish-is-not-a-step",
        "Finishing is not counted as a step.",
        draw(200, 40, "#####", "#D1##", "###4#", "#####"),
      ],
      ["north-and-south", "North is towards the first row.", draw(200, 40, "###", "#2#", "# #", "#D#", "###")],
      ["east-and-west", "West is towards the first column.", draw(200, 40, "######", "#31 D#", "######")],
      [
        "dirt-levels",
        "A stay removes one dirt, and 0 is clean floor.",
        draw(300, 60, "#####", "#905#", "#0D1#", "#####"),
      ],
      ["clean-house", "A house may have no dirt at all.", draw(100, 20, "####", "#D #", "####")],
    ],
    padding: format === "house" ? PADDING : [],
    battery: [
      [
        FRACTIONAL_CHARGING,
        "A battery of 10 gains exactly what the rule of charging gives it.",
        draw(400, 10, "#####", "##9##", "#9D9#", "##9##", "#####"),
      ],
      [
        "several-trips",
        "A stay on the dock adds what the rule of charging says, and no more.",
        draw(600, 30, "#######", "#D9999#", "#99999#", "#######"),
      ],
      ["battery-of-three", "A robot that comes home empty is not dead.", draw(200, 3, "####", "#D2#", "####")],
      ["battery-of-one", "Under 1 battery off the dock, the robot is dead.", draw(60, 1, "####", "#D6#", "####")],
    ],
    endings: [
      [
        "finishing-on-the-last-step",
        "The steps may run out just as the robot comes home.",
        draw(3, 20, "####", "#D1#", "####"),
      ],
      ["too-few-steps", "No step is taken past the limit.", draw(9, 40, "#######", "#D9999#", "#######")],
      ["one-step", "A limit of one step allows at most one.", draw(1, 20, "####", "#D7#", "####")],
    ],
    reach: [
      ["walled-in-dock", "A robot that cannot move still gets a report.", draw(50, 20, "#####", "#D#8#", "#####")],
      ["walled-off-dirt", "Dirt behind a wall counts as left.", draw(200, 40, "#######", "#D 2#9#", "#######")],
      [
        "dirt-too-far",
        "Dirt beyond the battery's reach counts as left.",
        draw(300, 8, "##########", "#D1     5#", "##########"),
      ],
    ],
    "bad-files": badFiles(format),
    games: [
      [
        "flat",
        "Four rooms, and steps enough for all.",
        draw(
          1500,
          60,
          "###########",
          "#2 1 # 3  #",
          "# D     41#",
          "#1 5 #  2 #",
          "## ##### ##",
          "# 6  #1  7#",
          "#3 2    1 #",
          "###########",
        ),
      ],
      [
        "hall",
        "One large room, and too few steps for all of it.",
        draw(
          140,
          40,
          "###########",
          "#1  4  2 9#",
          "# 3   5   #",
          "#2  D   61#",
          "#  7  1  3#",
          "#8  2  4  #",
          "###########",
        ),
      ],
      [
        "passages",
        "Long passages on a small battery.",
        draw(
          2000,
          36,
          "###########",
          "#D  2 # 5 #",
          "# ### # # #",
          "#1#4    #3#",
          "# ##### # #",
          "#  6  2   #",
          "###########",
        ),
      ],
    ],
  };
  return {
    // It is laid out like the case of fractional charging, but a twentieth of its battery is whole.
    control: [
      "control",
      "A house of several charges, with dirt out of reach.",
      draw(297, 20, "#######", "##9##9#", "#9D9#9#", "##9##8#", "#######"),
    ],
    groups,
  };
}

export const FOLDER_HOUSES = {
  small: DRAW.house(100, 20, ...HALL),
  medium: DRAW.house(400, 40, "#######", "#D 2#4#", "#1#   #", "#3  5 #", "#######"),
  large: DRAW.house(600, 60, "#########", "#2 1# 3 #", "# D    4#", "#1 5#  2#", "#########"),
  unwinnable: DRAW.house(200, 40, "#######", "#D 2#9#", "#######"),
  control: DRAW.house(97, 20, "########", "#D7#999#", "########"),
  bad: DRAW.house(50, 20, "#####", "# 12#", "#####"),
};
