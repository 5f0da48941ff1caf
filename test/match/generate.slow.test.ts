import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { worldOfFile } from "../../src/core/contract/world.js";
import { WORLDS } from "../../src/worlds/index.js";
import { fogwalk, scratch } from "../support/cli.js";
import { parsed } from "../support/maps.js";

const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

describe.each(WORLDS)("generate $name", (world) => {
  test.each(Object.keys(world.formats))("spreads valid %s files evenly over the families", (format) => {
    const out = join(scratch(), "new", "maps é");
    const count = 2 * world.families.length;
    const { status } = fogwalk([
      "generate",
      world.name,
      "--count",
      `${count}`,
      "--format",
      format,
      "--seed",
      "1",
      "--out",
      out,
    ]);
    expect(status).toBe(0);
    const files = filesIn(out);
    expect(new Set(Object.values(files)).size).toBe(count);
    for (const family of world.families)
      expect(Object.keys(files).filter((name) => name.startsWith(`${family}-1-`))).toHaveLength(2);
    for (const [name, text] of Object.entries(files)) {
      expect(name.endsWith(world.formats[format])).toBe(true);
      expect(worldOfFile(WORLDS, name, text)).toBe(world);
      expect(world.print(parsed(world, text))).toBe(text);
    }
  });
});

test("a larger batch adds to a smaller one, and another seed gives other maps", () => {
  const cwd = scratch();
  fogwalk(["generate", "maze", "--count", "2", "--seed", "1"], { cwd });
  const first = filesIn(join(cwd, "maps"));
  const { stdout } = fogwalk(["generate", "maze", "--count", "3", "--seed", "1"], { cwd });
  expect(stdout).toBe("Wrote 1 maze map to maps. It held 2 maps of the batch already.\n");
  fogwalk(["generate", "maze", "--count", "3", "--seed", "2"], { cwd });
  const all = filesIn(join(cwd, "maps"));
  expect(all).toMatchObject(first);
  expect(new Set(Object.values(all)).size).toBe(6);
});

test("with no seed, each batch has a secret one, which is printed, makes it again and is in none of its files", () => {
  const cwd = scratch();
  const generate = (out, ...args) => fogwalk(["generate", "maze", "--count", "3", "--out", out, ...args], { cwd });
  const [, seed] = /--seed (\d{20})\./.exec(generate("first").stdout);
  generate("second");
  generate("again", "--seed", seed);
  const [first, second, again] = ["first", "second", "again"].map((out) => filesIn(join(cwd, out)));
  expect(again).toEqual(first);
  expect(new Set([...Object.values(first), ...Object.values(second)]).size).toBe(6);
  expect(JSON.stringify(first)).not.toContain(seed.slice(-10));
});

test("a different file in the way stops the batch before anything is written", () => {
  const out = scratch();
  const name = `${WORLDS[0].families[0]}-1-003.maze`;
  writeFileSync(join(out, name), "mine");
  const { status, stderr } = fogwalk([
    "generate",
    "maze",
    "--family",
    WORLDS[0].families[0],
    "--seed",
    "1",
    "--out",
    out,
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${name} exists and is not this map`)]);
  expect(filesIn(out)).toEqual({ [name]: "mine" });
});

test.each([
  [["--family", "../x"], 'There is no maze family "../x". Choose '],
  [["--family", "row"], "The family row is made only with --hard."],
  [["--hard", "--family", "perfect"], "The family perfect is made only without --hard."],
  [["--format", "plain"], 'There is no maze format "plain". Choose maze.'],
  [["--size", "1"], "The size must be a whole number from "],
  [["--size", "2000000000"], "The size must be a whole number from "],
  [["--count", "0"], "Give a whole number from 1 to 100000."],
])("%j is refused", (args, message) => {
  const cwd = scratch();
  const { status, stderr } = fogwalk(["generate", "maze", ...args], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(existsSync(join(cwd, "maps"))).toBe(false);
});
