import { existsSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hasDesktop } from "../../src/cli/page.js";
import { printReplay } from "../../src/core/contract/replay.js";
import { openFiles } from "../../src/web/files/open-files.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { fogwalk, scratch } from "../support/cli.js";
import { drawnMaze, houseText, mazeText } from "../support/maps.js";
import { GARDEN, gardenGame, scripted } from "./games.js";

const FILES = {
  "flat.house": houseText(["D1"]),
  "game.json": gardenGame(),
  "torn.json": gardenGame().slice(0, 120),
  "newer.json": gardenGame().replace('"version":1', '"version":3'),
  "elsewhere.json": printReplay(scripted(maze, drawnMaze(["@$"]), "R")),
  "garden.maze": mazeText(GARDEN),
  "bad.maze": mazeText(["@  "]),
  "headless.maze": "@ $",
  "moves.txt": "R\nR\nR\nR\nD\n!",
};

describe("fogwalk view", () => {
  it("writes a page named after the replay, says where, and replaces only its own pages", () => {
    const cwd = scratch(FILES);
    for (const _ of [1, 2]) {
      const { status, stdout } = fogwalk(["view", "game.json", "--no-open"], { cwd });
      expect([status, stdout]).toEqual([0, expect.stringMatching(/^The page is .+game\.html\n$/)]);
    }
    for (const command of [["view", "game.json"], ["play"], ["edit"]]) {
      const { status, stderr } = fogwalk([...command, "--out", "game.json", "--no-open"], { cwd });
      expect([status, stderr]).toEqual([1, expect.stringContaining("is not an earlier fogwalk page")]);
    }
    expect(readFileSync(join(cwd, "game.json"), "utf8")).toBe(FILES["game.json"]);
    expect(existsSync(join(cwd, "game.html"))).toBe(true);
  });

  it.each([
    ["torn.json", "torn.json: The replay is damaged"],
    ["newer.json", "Upgrade fogwalk"],
    ["absent.json", "Cannot read absent.json"],
    ["bad.maze", "Missing $"],
    ["moves.txt", "give its map too"],
    ["bad.maze moves.txt", "Missing $"],
    ["garden.maze bad.maze", "are both maps"],
    ["garden.maze flat.house", "are both maps"],
    ["garden.maze elsewhere.json", "another map than garden.maze"],
    ["game.json elsewhere.json", "different maps"],
    ["game.json game.json game.json", "At most two"],
    [".", "is not a match's folder"],
  ])("refuses %s, and writes nothing", (files, cause) => {
    const cwd = scratch(FILES);
    const { status, stderr } = fogwalk(["view", ...files.split(" "), "--no-open"], { cwd });
    expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
  });
});

it.each([
  ["play nowhere", 'There is no file or world "nowhere". The worlds are maze, vacuum and dungeon.'],
  ["play bad.maze", "Missing $"],
  ["edit headless.maze", "expected in line 2 - MaxSteps"],
  ["play game.json", "game.json is not a map"],
  ["edit garden.maze --rule arrows=1", "There is no rule"],
  ["edit vast.maze", "The editor takes up to 100,000 cells, and this map has 160,000."],
])("fogwalk %s is refused, and writes nothing", (line, cause) => {
  const cwd = scratch({ ...FILES, "vast.maze": "\nMaxSteps = 9\nRows = 400\nCols = 400\n@$" });
  const { status, stderr } = fogwalk([...line.split(" "), "--no-open"], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(readdirSync(cwd).filter((name) => name.endsWith(".html"))).toEqual([]);
});

it("reads an output file that is larger than any map in pieces, and puts only its replay in the page", () => {
  const cwd = scratch({ ...FILES, "moves.txt": "R\nR\n!\n" });
  truncateSync(join(cwd, "moves.txt"), 200 * 2 ** 20);
  const { status, stderr } = fogwalk(["view", "garden.maze", "moves.txt", "--no-open"], { cwd });
  expect([status, stderr]).toEqual([0, expect.stringContaining("moves.txt:3")]);
  expect(statSync(join(cwd, "moves.html")).size).toBeLessThan(2 ** 20);
});

it("tells a house from the report named after it, in either order", () => {
  const report = "NumSteps = 3\nDirtLeft = 0\nStatus = FINISHED\nInDock = TRUE\nScore = 3\nSteps:\nEsWF\n";
  const files = [
    { name: "output_flat.house", text: report },
    { name: "flat.house", text: houseText(["D1"]) },
  ];
  for (const order of [files, files.toReversed()]) {
    const { title, games } = openFiles(order, WORLDS);
    expect([title, games[0].faults, games[0].replay.actions]).toEqual(["flat.house", [], "E,s,W,F"]);
  }
});

it.each([
  ["linux", {}, false],
  ["linux", { DISPLAY: ":0" }, true],
  ["linux", { WAYLAND_DISPLAY: "wayland-0" }, true],
  ["darwin", {}, true],
  ["darwin", { SSH_CONNECTION: "remote" }, false],
  ["win32", { CI: "true" }, false],
])("on %s with %o, there is a desktop: %s", (platform, env, expected) => {
  expect(hasDesktop({ platform, env })).toBe(expected);
});
