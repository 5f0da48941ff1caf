import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, cpSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MAX_AGENT_BYTES } from "../../src/core/limits.js";
import { fogwalk, ROOT } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { agents, GATE, LOG, lanes, PATIENT, shellWalker, toPlay, until, workshop } from "./support.js";

const MINE = ["maps", ...agents("mine=sh team/bot.sh"), "--jobs", "1", ...PATIENT];
const scores = ({ results }) => results().map(({ score }) => score);
const previous = ({ read }) =>
  read("out/previous/mine.jsonl")
    .match(/(?<="score":)\d+/g)
    ?.map(Number);
const reading = (file) => shellWalker(`$(cat ${file})`);

describe("an agent outside the sandbox", () => {
  test.each(["models/w.txt", "../above.txt", "team/logs/w.txt"])("is never scored by what %s used to hold", (file) => {
    const shop = workshop({ ...lanes(2), "team/bot.sh": reading(file), [file]: "L" });
    shop.match(...MINE);
    shop.write(file, "R");
    expect(shop.match(...MINE).stdout).toContain("its previous version");
    expect([scores(shop), previous(shop)]).toEqual([
      [1, 2],
      [40, 40],
    ]);
  });

  test("follows a variable, unless --resume keeps its games", () => {
    const shop = workshop({ ...lanes(2), "team/bot.sh": shellWalker("$MOVE") });
    const match = (MOVE, ...flags) =>
      fogwalk(["match", ...MINE, ...agents("x=baseline"), "--out", "out", ...flags], {
        cwd: shop.cwd,
        env: { ...process.env, MOVE },
      });
    match("L");
    expect([toPlay(match("R", "--resume")), shop.read("out/summary.csv")]).toEqual([0, expect.stringMatching("40,40")]);
    expect([toPlay(match("R")), shop.read("out/summary.csv")]).toEqual([2, expect.stringMatching("mine,1,2")]);
    expect(toPlay(match("R", "--resume", "--again", "mine"))).toBe(2);
    expect(match("R", "--again", "Mine").stderr).toBe('--again names "Mine", but the agents are "mine" and "x".\n');
  });

  test("keeps its previous version until its games differ, on whichever map that shows", () => {
    const shop = workshop({ ...lanes(2), "team/bot.sh": shellWalker("L") });
    shop.match(...MINE);
    shop.write("team/bot.sh", shellWalker("R"));
    shop.match(...MINE);
    shop.write("team/notes.txt", "A stray file.");
    shop.write("team/bot.sh", `echo "# A remark"; n=0; ${shellWalker("$(test $n = 0 && echo R || echo U)")}`);
    shop.match(...MINE);
    expect(previous(shop)).toEqual([40, 40]);

    // It still wins the first maze in one step.
    shop.write("team/bot.sh", `read start; read see; echo R; ${shellWalker("U")}`);
    shop.match(...MINE.with(0, "maps/1.maze"));
    expect(previous(shop)).toEqual([40, 40]);
    shop.match(...MINE);
    expect([scores(shop), previous(shop).sort()]).toEqual([
      [1, 40],
      [1, 2],
    ]);
  });

  test("is not its own previous version on the maps that it met only after a change", () => {
    const shop = workshop({ ...lanes(2), "team/bot.sh": shellWalker("L") });
    shop.match(...MINE.with(0, "maps/1.maze"));
    shop.write("team/bot.sh", shellWalker("R"));
    shop.match(...MINE.with(0, "maps/2.maze"));
    shop.match(...MINE);
    expect(previous(shop)).toEqual([40]);
  });

  test("may write in its own folder, but a change to a file that its command names stops the match", async () => {
    const wait = `echo $$ >> ${LOG}; echo > team/$$.txt; while test -e ${GATE} -a $(wc -l < ${LOG}) -gt 2; do sleep 0.05; done`;
    const shop = workshop({ ...lanes(4), "team/bot.sh": `${wait}\n${shellWalker("R")}`, [GATE]: "" });
    const running = shop.start(["match", ...MINE, "--out", "out"]);
    await until(() => shop.started().length === 3 && shop.results().length === 2);
    appendFileSync(shop.path("team/bot.sh"), "# An edit.\n");
    rmSync(shop.path(GATE));
    expect(await running.ended).toBe(1);
    expect(running.stderr).toMatch(/team\/bot\.sh has changed during the match\. Run the match again\.\n$/);
    expect(scores(shop)).toEqual([1, 2]);
  });
});

describe.skipIf(!findTool("bubblewrap"))("an agent in the sandbox", () => {
  const BOXED = ["maps", ...agents("mine=sh bot.sh"), "--sandbox", "--jobs", "1", ...PATIENT];

  test("keeps its games until anything that it is shown changes", () => {
    const shop = workshop({ ...lanes(2), "bot.sh": reading("logs/w.txt"), "logs/w.txt": "L" });
    shop.match(...BOXED);
    for (const unseen of ["../above.txt", ".git/index", "more/9.maze", "__pycache__/a.pyc"]) shop.write(unseen, "");
    shop.write("logs/w.txt", "L");
    expect(toPlay(shop.match(...BOXED))).toBe(0);
    shop.write("logs/w.txt", "R");
    expect([toPlay(shop.match(...BOXED, "--resume")), scores(shop)]).toEqual([2, [1, 2]]);
    chmodSync(shop.path("logs/w.txt"), 0o755);
    expect([toPlay(shop.match(...BOXED)), previous(shop)]).toEqual([2, [40, 40]]);
    const env = { ...process.env, TZ: "Asia/Tokyo" };
    expect(toPlay(fogwalk(["match", ...BOXED, "--out", "out"], { cwd: shop.cwd, env }))).toBe(2);
  });

  test("keeps no games that followed an edit, even once that is taken back", async () => {
    const bot = `while grep -q wait move.txt; do sleep 0.05; done\n${reading("move.txt")}`;
    const shop = workshop({ ...lanes(2), "bot.sh": bot, "move.txt": "wait" });
    const running = shop.start(["match", ...BOXED, "--out", "out"]);
    await until(() => running.stderr.includes("to play"));
    shop.write("move.txt", "R");
    expect(await running.ended).toBe(0);
    shop.write("move.txt", "wait");
    const again = shop.start(["match", ...BOXED, "--out", "out"]);
    await until(() => again.stderr.includes("to play"));
    expect(toPlay(again)).toBe(2);
  });

  test("plays on every run where its folder is too large to read", () => {
    const shop = workshop({ ...lanes(1), "bot.sh": shellWalker("R"), film: "" });
    truncateSync(shop.path("film"), MAX_AGENT_BYTES + 1);
    shop.match(...BOXED);
    expect(shop.match(...BOXED).stderr).toMatch(/too many files to check for changes.*1 game to play/s);
  });
});

test("a built-in agent plays again when its code changes, though the package's version does not", () => {
  const { match, path, cwd } = workshop(lanes(1));
  const args = ["maps", ...agents("champion"), "--out", "out"];
  match(...args);
  cpSync(join(ROOT, "dist"), path("copy/dist"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), path("copy/node_modules"));
  const runCopy = () => spawnSync(process.execPath, ["copy/dist/cli.cjs", "match", ...args], { cwd, encoding: "utf8" });
  expect(toPlay(runCopy())).toBe(0);
  appendFileSync(path("copy/dist/index.js"), "// Other weights.\n");
  expect(runCopy().stderr).toMatch(/champion plays again: .* this build of fogwalk.*1 game to/s);
});
