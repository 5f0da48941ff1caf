import type { HouseFormat } from "../../worlds/vacuum/house.js";

// Only inputs are written here: what each must lead to comes from the engine. Courses agree on all of them.

/** A case's name, the rule that it tests, its house file if it has one, and how much dirt the robot must clean. */
export type Row<Content = string | undefined> = readonly [
  name: string,
  about: string,
  content: Content,
  mustClean?: "some" | "all",
];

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

/** Steps and battery with which a random robot fails an easy house less than once in a million games. */
const AMPLE = [3000, 1000] as const;
const HALL = ["######", "#D 21#", "######"];

/** Plain programs pad in different ways, so these are for the `.house` format alone. */
const PADDING: readonly Row[] = [
  ["no-walls-drawn", "Walls surround the map, drawn or not.", sized(3, 3)(...AMPLE, "1  ", " D ", "  3"), "all"],
  ["short-rows", "A short row is filled with floor.", sized(3, 4)(...AMPLE, "DW2", " ", "WW3W"), "some"],
  ["empty-row", "An empty line is a row of floor.", sized(3, 3)(...AMPLE, "WDW", "", "4W5"), "some"],
  ["missing-rows", "Missing rows are floor.", sized(3, 3)(...AMPLE, "DW6", " W"), "some"],
  [
    "beyond-the-size",
    "What lies beyond Rows and Cols is ignored.",
    sized(2, 3)(...AMPLE, "D 3 9D", " W1W9", "99D"),
    "some",
  ],
  ["other-characters", "Any other character is floor.", sized(3, 7)(...AMPLE, "WWWWWWW", "WDd#w7W", "WWWWWWW"), "some"],
];

/** Each with its name, its description and its rows. */
const PLAY = [
  ["corridor", "Dirt lies at the end of a corridor.", "########", "#D    1#", "########"],
  ["southwards", "Dirt lies south of the dock.", "###", "#D#", "# #", "#3#", "###"],
  ["corners", "Dirt lies behind two corners.", "####", "#D #", "## #", "#2 #", "####"],
  ["both-sides", "Dirt lies on both sides of the dock.", "#######", "#1 D 2#", "#######"],
  ["four-sides", "Dirt lies on all four sides of the dock.", "#####", "##1##", "#4D2#", "##3##", "#####"],
  ["dead-ends", "Dirt lies in two dead ends.", "#####", "#1#2#", "#   #", "##D##", "#####"],
  ["deep-dirt", "A cell holds the most dirt that one can.", "#####", "#D 9#", "#####"],
  ["dirt-on-the-way", "Dirt lies on the way to more dirt.", "######", "#D678#", "######"],
  ["room", "Dirt lies in the corners of a room.", "#####", "#1 2#", "# D #", "#2 1#", "#####"],
  ["pillar", "Dirt lies behind a pillar.", "#####", "#D  #", "# # #", "#  5#", "#####"],
];

function badFiles(format: HouseFormat): Row[] {
  const draw = DRAW[format];
  const own: Row[] =
    format === "plain"
      ? [["wrong-character", "A character that means nothing is an error.", draw(50, 20, "#####", "#D?1#", "#####")]]
      : [
          ["dock-beyond-the-size", "A dock beyond the size does not count.", sized(1, 3)(50, 20, "1 2D")],
          ["bad-size", "Rows and Cols must be numbers too.", draw(50, 20, ...HALL).replace("Cols = 6", "Cols = six")],
        ];
  return [
    ["no-such-file", "A file that does not exist is an error.", undefined],
    ["empty-file", "An empty file is an error.", ""],
    ["no-dock", "A house needs a dock.", draw(50, 20, "#####", "# 12#", "#####")],
    ["two-docks", "A house has only one dock.", draw(50, 20, "#####", "#D1D#", "#####")],
    ["missing-setting", "Every setting must be there.", draw(50, 20, ...HALL).replace(/^.*battery.*\n/im, "")],
    ["not-a-number", "A setting must be a number.", draw("many", 20, ...HALL)],
    ["negative-number", "A setting cannot be negative.", draw(50, -20, ...HALL)],
    ["after-the-number", "Nothing may follow a number.", draw(50, "20x", ...HALL)],
    ["before-the-key", "Nothing may stand before a key.", draw(50, 20, ...HALL).replace(/^(?=.*battery)/im, "x")],
    ["after-the-key", "Nothing may stand between a key and =.", draw(50, 20, ...HALL).replace(" = 20", "x = 20")],
    ["no-value", "A setting must have a value.", draw("", 20, ...HALL)],
    ...own,
  ];
}

export function vacuumCases(format: HouseFormat): { control: Row; groups: Record<string, readonly Row[]> } {
  const draw = DRAW[format];
  const groups: Record<string, readonly Row[]> = {
    report: [
      [
        "finish-is-not-a-step",
        "Finishing is not counted as a step.",
        draw(...AMPLE, "#####", "#D1##", "###4#", "#####"),
        "some",
      ],
      ["north-and-south", "North is towards the first row.", draw(...AMPLE, "###", "#2#", "# #", "#D#", "###"), "some"],
      ["east-and-west", "West is towards the first column.", draw(...AMPLE, "######", "#31 D#", "######"), "some"],
      [
        "dirt-levels",
        "A stay removes one dirt, and 0 is clean floor.",
        draw(...AMPLE, "#####", "#905#", "#0D1#", "#####"),
        "some",
      ],
      [
        "free-spacing",
        "Any spaces may stand around =.",
        draw(...AMPLE, ...HALL)
          .replace(" = ", "=")
          .replace(" = ", "   =  "),
        "some",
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
      [
        "ends-while-charging",
        "The steps may run out with half a unit in the battery.",
        draw(11, 10, "####", "#D9#", "####"),
      ],
      ["one-step", "A limit of one step allows at most one.", draw(1, 20, "####", "#D7#", "####")],
    ],
    reach: [
      ["walled-in-dock", "A robot that cannot move still gets a report.", draw(50, 20, "#####", "#D#8#", "#####")],
      [
        "walled-off-dirt",
        "Dirt behind a wall counts as left.",
        draw(...AMPLE, "#######", "#D 2#9#", "#######"),
        "some",
      ],
      [
        "dirt-too-far",
        "Dirt beyond the battery's reach counts as left.",
        draw(300, 8, "##########", "#D1     5#", "##########"),
      ],
    ],
    "bad-files": badFiles(format),
    play: PLAY.map(([name, about, ...body]) => [
      name,
      `${about} All of it must be cleaned.`,
      draw(...AMPLE, ...body),
      "all",
    ]),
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
  small: DRAW.house(...AMPLE, "######", "#1 2##", "# D  #", "#2 13#", "######"),
  medium: DRAW.house(400, 40, "#######", "#D 2#4#", "#1#   #", "#3  5 #", "#######"),
  large: DRAW.house(600, 60, "#########", "#2 1# 3 #", "# D    4#", "#1 5#  2#", "#########"),
  unwinnable: DRAW.house(200, 40, "#######", "#D 2#9#", "#######"),
  control: DRAW.house(2999, 1000, "#######", "#3 1#9#", "# D ###", "#1 7#9#", "#######"),
  bad: DRAW.house(50, 20, "#####", "# 12#", "#####"),
};
