import { describe, expect, it } from "vitest";
import { worldOfFile } from "../../src/core/contract/world.js";
import { Grid, NOWHERE } from "../../src/core/grid/grid.js";
import { deriveSeed, Random } from "../../src/core/grid/random.js";
import { decodeText, linesOf, quoted } from "../../src/core/text/text.js";
import { LineSplitter } from "../../src/system/lines.js";
import { WORLDS } from "../../src/worlds/index.js";
import { houseText, mazeText, plainText } from "../support/maps.js";

describe("a grid", () => {
  const around = (grid, cell) => [0, 1, 2, 3].map((heading) => grid.neighbour(cell, heading));

  it("ends or wraps at its borders", () => {
    expect(around(new Grid(3, 4, false), 0)).toEqual([NOWHERE, 1, 4, NOWHERE]);
    expect(around(new Grid(3, 4, false), 11)).toEqual([7, NOWHERE, NOWHERE, 10]);
    expect(around(new Grid(3, 4, true), 0)).toEqual([8, 1, 4, 3]);
    expect(around(new Grid(3, 4, true), 11)).toEqual([7, 8, 3, 10]);
    expect(around(new Grid(1, 1, true), 0)).toEqual([0, 0, 0, 0]);
  });
});

describe("randomness", () => {
  it("gives neighbouring seeds unrelated first draws", () => {
    const counts = Array(10).fill(0);
    for (let seed = 0; seed < 5000; seed++) counts[Random.from(seed).below(10)]++;
    for (const count of counts) expect(Math.abs(count - 500)).toBeLessThan(80);
  });

  it("shuffles into every order about equally often", () => {
    const rng = Random.from(1);
    const counts = new Map();
    for (let i = 0; i < 6000; i++) {
      const order = rng.shuffle([..."abc"]).join("");
      counts.set(order, (counts.get(order) ?? 0) + 1);
    }
    expect(counts.size).toBe(6);
    for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(110);
  });

  it("derives seeds that fit a C int, and tells large seeds apart", () => {
    const seeds = [0, 1, 2 ** 32, 2 ** 32 + 1, 2 ** 53 - 1].map((seed) => deriveSeed(seed, "agent"));
    expect(new Set(seeds).size).toBe(5);
    for (const seed of seeds) expect(seed >= 0 && seed < 2 ** 31).toBe(true);
  });
});

describe("text", () => {
  it.each([
    ["", []],
    ["\n", [""]],
    ["a\r\n\r\nb", ["a", "", "b"]],
    ["a\r\r\nb\r", ["a\r", "b"]],
    ["\uFEFFa\n", ["a"]],
  ])("splits %j into lines", (text, lines) => {
    expect([...linesOf(text)]).toEqual(lines);
  });

  it("honours byte-order marks", () => {
    const little = Buffer.from("\uFEFFé#", "utf16le");
    for (const bytes of [Buffer.from("\uFEFFé#"), little, Buffer.from(little).swap16()])
      expect(decodeText(bytes)).toBe("é#");
  });

  it("quotes users' text so that a terminal does not obey it", () => {
    expect(quoted("a\t\u001b[2J\u00a0 b")).toBe('"a\\t\\u001b[2J\\u00a0 b"');
    expect(quoted("x".repeat(99), 3)).toBe('"xxx…"');
  });

  it("cuts a stream into lines, and stops at one that is too long", () => {
    const splitter = new LineSplitter(5);
    expect([splitter.push("ab"), splitter.push("c\nd\ne"), splitter.overflowed]).toEqual([[], ["abc", "d"], false]);
    expect([splitter.push("\ntoo long\nf\n"), splitter.overflowed, splitter.push("g\n")]).toEqual([["e"], true, []]);
  });
});

describe("a file's world", () => {
  it.each([
    ["a.MAZE", "", "maze"],
    ["a.house", mazeText(["@$"]), "vacuum"],
    ["a.txt", mazeText(["@$"]), "maze"],
    ["a.txt", houseText(["D1"]), "vacuum"],
    ["a", plainText(["D1"]), "vacuum"],
    ["notes.txt", "Hello", undefined],
  ])("comes from the extension of %s, or else its keys", (name, text, world) => {
    expect(worldOfFile(WORLDS, name, text)?.name).toBe(world);
  });
});
