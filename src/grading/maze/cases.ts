import { type Case, caseFolder, type Fixture } from "../course.js";

// Only inputs are written here: what each must lead to comes from the engine. Courses agree on all of them.

/** A case's name, the rule that it tests, and a maze file or a whole fixture. */
export type Row<Given = string | (Fixture & Pick<Case, "easy">)> = readonly [name: string, about: string, given: Given];

const lines = (...all: string[]): string => `${all.join("\n")}\n`;
const sized = (maxSteps: number, rows: number, cols: number, ...body: string[]): string =>
  lines("A test maze", `MaxSteps = ${maxSteps}`, `Rows = ${rows}`, `Cols = ${cols}`, ...body);
const drawn = (maxSteps: number, ...body: string[]): string => sized(maxSteps, body.length, body[0].length, ...body);
const crlf = (text: string): string => text.replaceAll("\n", "\r\n");

export const fixtureOf = (content: string | Uint8Array): Fixture => ({ files: { "input.maze": content }, ...BOTH });

/** In this many steps a random walk misses the treasure of an easy maze less than once in a million games. */
const AMPLE = 3000;
const mustWin = (content: string): Row[2] => ({ ...fixtureOf(content), easy: true });
const easy = (...body: string[]): Row[2] => mustWin(drawn(AMPLE, ...body));

const ROOM = ["#####", "#@ $#", "#####"];
const headed = (...header: string[]): string => lines("A test maze", ...header, ...ROOM);
const GOOD = { "input.maze": drawn(AMPLE, ...ROOM) };
const KEEP = { "output.txt": "Keep this file as it is.\n" };
const [IN, OUT] = ["in", "out"].map(caseFolder);
const BOTH = { input: "input.maze", output: "output.txt" };

export const CONTROL: Row = ["control", "An easy maze.", drawn(2999, "#####", "#@#$#", "# # #", "#   #", "#####")];

export const ARGUMENTS: readonly Row[] = [
  ["none", "With no arguments, both are reported missing.", { files: {} }],
  ["no-output", "With one argument, the output file is reported missing.", { files: GOOD, input: "input.maze" }],
  ["no-such-maze", "A maze file that does not exist is reported.", { files: {}, ...BOTH }],
  ["no-such-maze-and-no-output", "Each argument gets its own error.", { files: {}, input: "input.maze" }],
  [
    "output-exists",
    "An output file that exists is an error, and is not touched.",
    { files: { ...GOOD, ...KEEP }, ...BOTH },
  ],
  ["output-exists-empty", "An empty output file exists too.", { files: { ...GOOD, "output.txt": "" }, ...BOTH }],
  [
    "output-bad-path",
    "An output file in no folder is an error.",
    { files: GOOD, ...BOTH, output: `${caseFolder("nowhere")}/output.txt` },
  ],
  ["both-bad", "The maze argument's error comes before the output's.", { files: KEEP, ...BOTH }],
  [
    "bad-output-then-header",
    "The maze file is still read after an error in the output argument.",
    { files: { "input.maze": headed("MaxSteps = 40", "Rows = three", "Cols = 5"), ...KEEP }, ...BOTH },
  ],
  [
    "no-output-then-maze-error",
    "The maze is still examined when the output argument is missing.",
    { files: { "input.maze": drawn(40, "#@  #") }, input: "input.maze" },
  ],
  [
    "relative-paths",
    "Either path may lead into another folder.",
    {
      files: { [`${IN}/a.maze`]: GOOD["input.maze"], [`${OUT}/notes`]: "" },
      input: `${IN}/a.maze`,
      output: `${OUT}/a.txt`,
      easy: true,
    },
  ],
  ["absolute-paths", "Either path may be absolute.", { files: GOOD, ...BOTH, absolute: true, easy: true }],
  ["absolute-path-in-error", "An error shows the argument as it was given.", { files: {}, ...BOTH, absolute: true }],
];

export const HEADERS: readonly Row[] = [
  ["bad-max-steps", "A value must be a number.", headed("MaxSteps = a", "Rows = 3", "Cols = 5")],
  ["bad-rows", "Nothing may follow a number.", headed("MaxSteps = 40", "Rows = 3 a", "Cols = 5")],
  ["bad-cols", "No letter may touch a number.", headed("MaxSteps = 40", "Rows = 3", "Cols = 5a")],
  [
    "every-line-bad",
    "The heading comes once, then a pair for each bad line.",
    headed("Steps = 40", "Rows 3", "Cols ="),
  ],
  ["digits-only", "A number has no sign and no point.", headed("MaxSteps = -40", "Rows = +3", "Cols = 5.0")],
  ["space-inside", "No space may stand inside a key or a number.", headed("Max Steps = 40", "Rows = 3", "Cols = 1 5")],
  [
    "before-the-key",
    "Nothing but white space may stand before a key.",
    headed("xMaxSteps = 40", "xRows = 3", "My Cols = 5"),
  ],
  [
    "after-the-key",
    "Nothing but white space may stand between a key and =.",
    headed("MaxStepsx = 40", "Rows: 3", "Cols == 5"),
  ],
  ["keys-out-of-order", "Each key has its own line.", headed("MaxSteps = 40", "Cols = 5", "Rows = 3")],
  [
    "got-as-it-stands",
    "got: shows the line with its white space.",
    headed("MaxSteps = 40", "  Rows\t=  x ", "Cols = 5"),
  ],
  ["missing-lines", "A line that the file lacks is a bad line.", lines("A test maze", "MaxSteps = 40")],
  [
    "crlf",
    "In a file with CRLF line ends, only the bad line is bad.",
    crlf(headed("MaxSteps = 40", "Rows = x", "Cols = 5")),
  ],
  [
    "hides-maze-errors",
    "After a bad header the maze is not examined.",
    lines("A test maze", "MaxSteps = many", "Rows = 1", "Cols = 5", "#@@x#"),
  ],
  [
    "free-spacing",
    "Spaces and tabs may stand around a key, = and a number.",
    mustWin(headed(`MaxSteps=${AMPLE}`, " \tRows \t=\t 3", "Cols   = 5 \t")),
  ],
  [
    "empty-title",
    "The first line is a title, even if it is empty.",
    mustWin(drawn(AMPLE, ...ROOM).replace("A test maze", "")),
  ],
  [
    "title-like-a-key",
    "The first line is a title, whatever it says.",
    mustWin(drawn(AMPLE, ...ROOM).replace("A test maze", "Rows = 1")),
  ],
];

export const MAZE_ERRORS: readonly Row[] = [
  ["missing-start", "A maze needs an @.", drawn(40, "#####", "#  $#", "#####")],
  ["missing-treasure", "A maze needs a $.", drawn(40, "#####", "#@  #", "#####")],
  ["missing-both", "A file that ends after its header lacks both.", sized(40, 3, 5)],
  ["two-starts", "More than one @ is reported once.", drawn(40, "#@###", "#@ $#", "###@#")],
  ["two-treasures", "More than one $ is reported once.", drawn(40, "#$###", "#@ $#", "###$#")],
  [
    "rows-count-from-1",
    "A wrong character's row and column count from 1, within the maze.",
    drawn(40, "#####", "#@ $#", "#x###"),
  ],
  ["every-wrong-character", "Each wrong character is reported, row by row.", drawn(40, "####a", "b@.$#", "#b#0#")],
  [
    "wrong-in-the-corners",
    "The first and the last cell are examined too.",
    drawn(40, "x##########", "#@       $#", "##########y"),
  ],
  ["tab", "A tab is a wrong character, named TAB.", drawn(40, "#####", "#@\t$#", "#####")],
  ["order-of-errors", "Errors come in the rules' order, not in the order found.", drawn(40, "?$$ #", "#@ @!", "#####")],
  ["missing-comes-first", "What is missing comes before what is doubled or wrong.", drawn(40, "*@@ #", "#####")],
  ["no-output-file", "After an error no output file is left, not even an empty one.", drawn(40, "#@%$#")],
];

export const LAYOUTS: readonly Row[] = [
  [
    "empty-row-is-counted",
    "An empty line is a row, so it counts in row numbers.",
    sized(40, 4, 5, "#@ $#", "", "", "##x##"),
  ],
  [
    "empty-row-is-floor",
    "An empty line is a row of passages.",
    mustWin(sized(AMPLE, 5, 3, "###", "#@#", "", "#$#", "###")),
  ],
  ["short-rows", "A short row is filled with passages.", mustWin(sized(AMPLE, 4, 5, "#####", "#@", "####", "###$"))],
  ["missing-rows", "Missing rows are passages.", mustWin(sized(AMPLE, 3, 5, "#####", "#@#$#"))],
  ["long-rows", "What lies beyond Cols is ignored.", mustWin(sized(AMPLE, 3, 5, "#####x@", "#@ $#$\t", "#####  #"))],
  ["extra-rows", "What lies beyond Rows is ignored.", mustWin(sized(AMPLE, 3, 5, ...ROOM, "@ $ x"))],
  ["marks-beyond-the-size", "An @ or a $ beyond the size does not count.", sized(40, 2, 4, "####@", "#  #", "#$ #")],
  ["crlf", "A carriage return at the end of a line is dropped.", mustWin(crlf(drawn(AMPLE, ...ROOM)))],
  ["no-final-newline", "The last row needs no line end.", mustWin(drawn(AMPLE, "####", "#@ $").trimEnd())],
];

export const RULES: readonly Row[] = [
  ["up-and-down", "U moves towards the first row, and D away from it.", easy("###", "#$#", "# #", "# #", "#@#", "###")],
  ["left-and-right", "L moves towards the first column, and R away from it.", easy("######", "#@  $#", "######")],
  ["wraps-sideways", "A move over a side comes in at the other.", easy("#####", "@ #$ ", "#####")],
  ["wraps-vertically", "A move over the top or bottom comes in at the other.", easy("# #", "#$#", "###", "#@#")],
  ["wall-across-the-border", "A wall at the opposite border stops a move.", easy("@  $#", "#####")],
  ["wall-across-the-top", "A wall in the last row stops a move over the top.", easy("@#", " #", " #", "$#", "##")],
  ["one-row", "With one row, U and D lead to the same cell.", drawn(450, "#@  $")],
  ["one-step", "A limit of one step allows exactly one.", drawn(1, "#####", "#@ $#", "#####")],
  // Whichever way a player first moves, it finds the treasure in one of these two.
  ["treasure-on-the-last-step-sideways", "The treasure counts on the last step too.", drawn(1, "$@")],
  ["treasure-on-the-last-step-vertically", "The treasure counts on the last step too.", drawn(1, "$", "@")],
  [
    "out-of-steps",
    "The game ends after exactly MaxSteps steps, with X.",
    drawn(6, "##########", "#@      $#", "##########"),
  ],
  [
    "sealed",
    "A player with nowhere left to look still answers.",
    drawn(200, "#######", "#@  #$#", "#   ###", "#######"),
  ],
  ["walled-in", "A player that cannot move still answers.", drawn(30, "#####", "#@#$#", "#####")],
];

/** None has a way that leads round the maze for ever, so a player need not notice that it wraps. */
export const PLAY: readonly Row[] = [
  ["corridor", "The treasure lies at the end of a corridor.", easy("#########", "#$     @#", "#########")],
  ["corners", "The way has two corners.", easy("####", "#@ #", "## #", "#$ #", "####")],
  [
    "dead-ends",
    "A player must come back out of dead ends.",
    easy("#######", "### ###", "#  @  #", "### ###", "##$ ###", "#######"),
  ],
  ["room", "The treasure lies in a corner of a room.", easy("#####", "#$  #", "#   #", "#  @#", "#####")],
  ["pillar", "A way leads round a pillar.", easy("######", "#@  ##", "# #  #", "#   $#", "######")],
  ["over-the-right", "The only way leads over the right border.", easy("#####", " $#@ ", "#####")],
  ["over-the-top", "The only way leads over the top.", easy("#@#", "###", "#$#", "# #")],
  ["over-two-borders", "The only way leads over two borders.", easy("@## ", "####", "###$")],
  ["onto-the-first-cell", "The treasure lies just over the border, in the first cell.", easy("$#@ ", "####")],
  [
    "through-a-short-row",
    "The only way leads through the end of a short row.",
    mustWin(sized(AMPLE, 4, 4, "####", "#@", "###$", "####")),
  ],
  [
    "short-row-and-border",
    "The only way leads over a border, into the end of a short row.",
    mustWin(sized(AMPLE, 3, 4, "####", "@#", "###$")),
  ],
];

export const GAMES: readonly Row<string>[] = [
  [
    "corridors",
    "A walled maze of corridors.",
    drawn(
      5000,
      "###############",
      "#@  #     #   #",
      "### # ### # # #",
      "#   #   #   # #",
      "# ##### ##### #",
      "#       #   # #",
      "# ####### # # #",
      "#   #$    #   #",
      "###############",
    ),
  ],
  [
    "rooms",
    "Rooms with loops between them.",
    drawn(
      6000,
      "################",
      "#    #    #    #",
      "# @       #  $ #",
      "#    #    #    #",
      "## ##### ### ###",
      "#    #         #",
      "#         #    #",
      "################",
    ),
  ],
  [
    "field",
    "An open field that wraps both ways.",
    drawn(
      7000,
      "   #       ",
      " @ #   ##  ",
      "   #       ",
      "      #    ",
      " ##   # $  ",
      "      #    ",
      "           ",
    ),
  ],
];

export const FOLDER_MAZES = {
  small: drawn(AMPLE, "######", "#   ##", "# @ ##", "#    #", "####$#", "######"),
  medium: drawn(900, "#######", "#@  # #", "# #   #", "#   #$#", "#######"),
  large: GAMES[0][2],
  unwinnable: drawn(60, "#######", "#@  #$#", "#######"),
  control: drawn(2999, "######", "#$####", "#    #", "## @ #", "##   #", "######"),
  bad: drawn(40, "#####", "#   #", "#####"),
};
