import { execFileSync, execSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ROOT } from "./support/cli.js";

// The package as a user gets it: packed, and unpacked outside the checkout beside its declared dependencies alone.
const project = mkdtempSync(join(tmpdir(), "fogwalk project é-"));
const installed = join(project, "node_modules", "fogwalk");
const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, encoding: "utf8", stdio: "pipe" });
const fogwalk = (command) => node(join(installed, manifest.bin.fogwalk), ...command.split(" "));
const libraryPage = readFileSync(join(ROOT, "docs", "library.md"), "utf8");
let packed = [];

beforeAll(() => {
  // A copy with no scripts, since npm 10 would rebuild dist under the other tests even with --ignore-scripts.
  const copy = join(project, "copy");
  cpSync(ROOT, copy, {
    recursive: true,
    filter: (path) => !["node_modules", ".git", "build"].includes(relative(ROOT, path)),
  });
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ filename, files }] = JSON.parse(
    execSync("npm pack --json --pack-destination ..", { cwd: copy, encoding: "utf8" }),
  );
  packed = files.map(({ path }) => path);
  execFileSync("tar", ["-xzf", filename], { cwd: project });
  mkdirSync(dirname(installed));
  renameSync(join(project, "package"), installed);
  for (const name of Object.keys(manifest.dependencies)) {
    symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name), "junction");
  }
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
});

afterAll(() => rmSync(project, { recursive: true, force: true }));

/** Each program must type-check, and print what the comment after each `console.log` says. */
function expectToPrintTheirComments(programs) {
  for (const [name, code] of programs) writeFileSync(join(project, name), code);
  const flags = ["--strict", "--module", "nodenext", "--target", "es2022"];
  node(join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, ...programs.map(([name]) => name));
  for (const [name, code] of programs) {
    const promised = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");
    expect(node(name.replace(/ts$/, "js")).replace(/\p{Cc}\[\d+m/gu, "")).toBe(promised);
  }
}

describe("the packed package", () => {
  it("holds no source, tests or tooling", () => {
    expect([...new Set(packed.map((path) => path.split("/")[0]))].sort()).toEqual([
      "LICENSE",
      "README.md",
      "dist",
      "docs",
      "examples",
      "hosts",
      "package.json",
      "starters",
    ]);
  });

  it("type-checks and runs every example of the library's page", () => {
    const examples = [...libraryPage.matchAll(/```ts\n(.*?)```/gs)].map(([, code], i) => [`example-${i}.ts`, code]);
    expect(examples.length).toBeGreaterThan(4);
    const wrong =
      'import { maze } from "fogwalk";\n// @ts-expect-error\n() => maze.start(maze.generate({ seed: 1 })).step("N");';
    expectToPrintTheirComments([...examples, ["wrong.ts", wrong]]);
  });

  // If this fails, mend the code: never the fixtures.
  it("keeps every name of the first release, and runs that release's examples", () => {
    const folder = join(ROOT, "test/fixtures/v1/library");
    const programs = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    expect(programs).toHaveLength(7);
    expectToPrintTheirComments(programs);
  });

  it("exports only names that the library's page describes", () => {
    const declared = readFileSync(join(installed, "dist/types/index.d.ts"), "utf8");
    const names = [...declared.matchAll(/^export (?:type )?\{(.*?)\}|^export declare function (\w+)/gms)].flatMap(
      ([, list, name]) => name ?? list.replaceAll("type ", "").match(/\w+/g),
    );
    const reference = libraryPage.slice(libraryPage.indexOf("## Reference"));
    expect(names).toContain("play");
    expect(names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(reference))).toEqual([]);
  });

  it("runs the programs, the checker, a match with a starter, and the page", () => {
    const examples = "node_modules/fogwalk/examples";
    expect(fogwalk(`maze ${examples}/garden.maze moves.txt --replay game.json`)).toMatch(/^Succeeded/);
    expect(fogwalk(`vacuum ${examples}/flat.house`)).toContain("The house is clean.");
    expect(fogwalk(`dungeon ${examples}/lair.dungeon --agent champion --seed 1`)).toContain("Result: won");
    fogwalk(`check ${examples}/garden.maze moves.txt`);
    fogwalk("init maze typescript mine");
    fogwalk("generate maze --count 2 --seed 1 --out maps");
    const starter = readdirSync(join(project, "mine")).find((name) => /\.m?ts$/.test(name));
    fogwalk(`match maps --agent champion --agent mine=mine/${starter} --out match`);
    const results = readFileSync(join(project, "match", "results.jsonl"), "utf8");
    expect([results.trim().split("\n").length, results.includes("failed")]).toEqual([4, false]);
    fogwalk("view game.json --out game.html --no-open");
    fogwalk("play --out play.html --no-open");
    for (const page of ["game.html", "play.html", "match/report.html"]) {
      expect(readFileSync(join(project, page), "utf8")).toMatch(/^<!doctype html>/i);
    }
  });
});
