// Tests the built-in cases themselves: honest players pass them, and stubs and faulty programs do not.
import { describe, expect, test, vi } from "vitest";
import { HEADINGS, NOWHERE } from "../../src/core/grid/grid.js";
import { gradeProgram } from "../../src/grading/grade.js";
import { Suite } from "../../src/grading/suite.js";
import { runToEnd } from "../../src/system/run-to-end.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { inProcess, sourceOf } from "./in-process.js";
import { student } from "./support.js";

vi.mock("../../src/system/run-to-end.js", () => ({ runToEnd: vi.fn() }));

const suiteOf = (world, options = {}) => new Suite(world, options, () => {});
const SUITES = { maze: suiteOf(maze), house: suiteOf(vacuum), plain: suiteOf(vacuum, { format: "plain" }) };

/** Grades the reference program with one piece of its source replaced. */
function gradeMutant(name, from, to, options = {}) {
  const suite = SUITES[name];
  const source = sourceOf(suite.world.name);
  expect(source).toContain(from);
  const run = inProcess(source.replace(from, () => to));
  runToEnd.mockImplementation(async (...given) => run(...given));
  return gradeProgram(suite, student(suite.world.name, "right"), { seconds: 60, memory: 1024, jobs: 1, ...options });
}

/** The exact chance that a random walk makes fewer than `needed` hits. `choices` gives each [next cell, is a hit]. */
function chanceOfMissing(size, start, steps, needed, choices) {
  const moves = Array.from({ length: size }, (_, cell) => choices(cell));
  let chances = new Float64Array(size * needed).with(start, 1);
  for (let step = 0; step < steps; step++) {
    const next = new Float64Array(size * needed);
    for (const [state, chance] of chances.entries()) {
      const [hits, open] = [Math.floor(state / size), moves[state % size]];
      for (const [cell, hit] of chance > 0 ? open : [])
        if (hits + hit < needed) next[(hits + hit) * size + cell] += chance / open.length;
    }
    chances = next;
  }
  return chances.reduce((sum, chance) => sum + chance);
}

/** Of a player that draws each answer with equal chances, from all that break no rule. */
const CHANCE_OF_FAILING = {
  maze: ({ grid, walls, start, treasure, maxSteps }) =>
    chanceOfMissing(grid.size, start, maxSteps, 1, (cell) =>
      [cell, ...HEADINGS.map((heading) => grid.neighbour(cell, heading))].map((to) => [
        walls[to] ? cell : to,
        to === treasure,
      ]),
    ),
  vacuum({ grid, walls, dirt, dock, maxBattery }, id) {
    const thorough = id.startsWith("play/") || id === "padding/no-walls-drawn";
    const chances = [...dirt.keys()]
      .filter((cell) => dirt[cell] > 0)
      .map((dirty) =>
        chanceOfMissing(grid.size, dock, maxBattery, thorough ? dirt[dirty] : 1, (cell) =>
          [cell, ...HEADINGS.map((heading) => grid.neighbour(cell, heading))]
            .filter((to) => to !== NOWHERE && !walls[to])
            .map((to) => [to, to === dirty && cell === dirty]),
        ),
      );
    return thorough ? chances.reduce((sum, chance) => sum + chance) : Math.min(...chances);
  },
};

test.each(Object.entries(SUITES))(
  "a random player fails one of the easy %s cases less than once in a million",
  (_, { world, cases }) => {
    const chances = cases
      .filter(({ test }) => test.easy)
      .map(({ id, test }) => CHANCE_OF_FAILING[world.name](world.parse(test.files[test.input]).map, id));
    expect(chances.length).toBeGreaterThan(15);
    expect(chances.reduce((sum, chance) => sum + chance)).toBeLessThan(1e-6);
  },
);

test.each([
  ["maze", 0.6, "const solved =", "const solved = false &&", "treasure-not-found"],
  ["house", 0.4, "while (dirt[cell] > 0", "while (false", "nothing-cleaned"],
  ["plain", 0.4, "while (dirt[cell] > 0", "while (false", "nothing-cleaned"],
])("a %s program with true files and no algorithm gets at most %d", async (name, most, from, to, id) => {
  const { points, outOf, causes, neverPlayed } = await gradeMutant(name, from, to, { partial: true });
  expect(points / outOf).toBeLessThanOrEqual(most);
  expect([causes.map((cause) => cause.id), neverPlayed]).toEqual([[id], undefined]);
});

const MAZE_KEY = /RegExp\(`[^|]*?`\)/.exec(sourceOf("maze"))[0];
const mazeKey = (from, to) => [MAZE_KEY, MAZE_KEY.replace(from, () => to)];

const MUTANTS = {
  maze: [
    ["fills short rows with walls", "padEnd(cols)", 'padEnd(cols, body[row] ? "#" : " ")'],
    ["fills missing rows with walls", 'body[row] ?? ""', 'body[row] ?? "#".repeat(cols)'],
    ["fills empty rows with walls", 'body[row] ?? ""', 'body[row] === "" ? "#".repeat(cols) : body[row] ?? ""'],
    ["accepts xRows = 3", ...mazeKey("^", "")],
    ["accepts Rowsx = 3", ...mazeKey("}", "}x?")],
    ["accepts Rows = 3 a", ...mazeKey("$`", "`")],
    ["accepts a sign", ...mazeKey("(\\\\d", "([-+]?\\\\d")],
    ["accepts a colon", ...mazeKey("=", "[=:]")],
    ["takes no tab", ...mazeKey("^\\\\s", "^ ")],
    ["reads beyond Cols", ".slice(0, cols)", ""],
    ["reads beyond Rows", "length: rows", "length: Math.max(rows, body.length)"],
    ["skips the last column's characters", 'if ("# @$".includes(char))', 'if ("# @$".includes(char) || col === 10)'],
    [
      "skips the first cell's character",
      'if ("# @$".includes(char))',
      'if ("# @$".includes(char) || row + col === 0 && char === "x")',
    ],
    ["does not wrap upwards", "(row + down + rows) % rows", "Math.max(0, row + down) % rows"],
    ["does not wrap downwards", "(row + down + rows) % rows", "(Math.min(rows - 1, row + down) + rows) % rows"],
    ["does not wrap to the left", "(col + right + cols) % cols", "Math.max(0, col + right) % cols"],
    ["does not wrap to the right", "(col + right + cols) % cols", "(Math.min(cols - 1, col + right) + cols) % cols"],
    ["sees no treasure in the first cell", '=== "$") way', '=== "$" && row + col > 0) way'],
    ["walks through walls at a border", '[next[1]] === "#"', '[next[1]] === "#" && next[1] === col + right'],
    ["walks through walls at the top", '[next[1]] === "#"', '[next[1]] === "#" && next[0] === row + down'],
    ["allows one step more", "way.length <= maxSteps", "way.length <= maxSteps + 1"],
    ["does not name a tab", '"TAB"', "char"],
    ["drops an empty title", '.replace(/\\n$/, "")', '.replace(/^\\n|\\n$/g, "")'],
    ["trims the line that it got", "{line ??", "{line?.trim() ??"],
  ],
  house: [
    ["fills short rows with walls", "padEnd(cols)", 'padEnd(cols, body[row] ? "W" : " ")'],
    ["fills missing rows with walls", 'body[row] ?? ""', 'body[row] ?? "W".repeat(cols)'],
    ["fills empty rows with walls", 'body[row] ?? ""', 'body[row] === "" ? "W".repeat(cols) : body[row] ?? ""'],
    ["accepts xMaxBattery = 3", "`^", "`"],
    ["accepts MaxBatteryx = 3", "{key} *=", "{key}.*="],
    ["accepts 20x", "+)$`", "+)`"],
    ["needs spaces around =", " *= *", " = "],
    ["takes # for a wall", '!== (plain ? "#" : "W")', '!== "#" && cells[next] !== "W"'],
    ["takes w for a wall", 'cells[next] !== (plain ? "#" : "W")', 'cells[next].toUpperCase() !== "W"'],
    ["walls the first column", "col > 0", "col > 1"],
    ["walls the last column", "col + 1 < cols", "col + 2 < cols"],
    ["walls the first row", "N: cell - cols", "N: cell < 2 * cols ? -1 : cell - cols"],
    ["reads beyond Cols", ".slice(0, cols)", ""],
    ["accepts two docks", "length !== 1", "length < 1"],
    ["reads a 9 as 8", "Number(char) || 0", "Math.min(8, Number(char) || 0)"],
    ["allows one step more", "maxSteps - log.length) -", "maxSteps + 1 - log.length) -"],
    ["cleans only one cell", "dirt[cell] -= stays;", "dirt[cell] -= stays; ways.clear();"],
  ],
  plain: [
    ["accepts any character", "plain && cells.some", "false && cells.some"],
    ["takes half a unit for a whole one", "battery < 20 ?", "battery < 10 ?"],
    ["calls any mission a success", "left === 0", "true"],
  ],
};

describe.each(Object.keys(MUTANTS))("a %s program", (name) => {
  test.each(MUTANTS[name])("that %s fails a case", async (_, from, to) => {
    const caught = new Error("caught");
    // The other cases need not run.
    const onGraded = (soFar) => {
      if (soFar().causes.some(({ id }) => id === "exception")) throw new Error("The mutant does not run.");
      if (soFar().causes.some(({ id }) => id !== "not-run")) throw caught;
    };
    await expect(gradeMutant(name, from, to, { onGraded })).rejects.toBe(caught);
  });
});
