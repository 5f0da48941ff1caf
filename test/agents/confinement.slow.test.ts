import "./support.js";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { playTask } from "../../src/arena/job.js";
import { printReplay } from "../../src/core/contract/replay.js";
import { play } from "../../src/core/play/referee.js";
import { maze } from "../../src/worlds/maze/index.js";
import { agents, lane, shellWalker, toPlay, workshop } from "../match/support.js";
import { houseText, parsed } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { folderWith, PATIENT, playSpec } from "./support.js";

/** Remarks which of these files it can read. */
const reader = (...names) => `echo "#" $(for f in ${names.join(" ")}; do grep -ls . $f; done)\n${shellWalker("R")}`;
const remarksIn = (replay) => JSON.parse(replay).remarks.map(([, text]) => text);

describe.skipIf(!findTool("bubblewrap"))("with --sandbox", () => {
  test("a match hides the maps, the results and other agents, even inside an agent's folder", () => {
    const names = ["table", "maps/1.maze", "2.maze", "out/match.json", "rival.sh", "team/bot.sh", "team/notes"];
    const files = {
      table: "1",
      "maps/1.maze": lane(1),
      "2.maze": lane(2),
      "team/notes": "1",
      "bot.sh": reader(...names),
    };
    const { match, results, read } = workshop({
      ...files,
      "rival.sh": shellWalker("R"),
      "team/bot.sh": reader(...names),
    });
    const args = ["maps", "2.maze", ...agents("a=sh bot.sh", "b=sh rival.sh", "c=sh team/bot.sh")];
    const seenBy = (label) => remarksIn(read(`out/${results().find(({ agent }) => agent === label).replay}`));
    match(...args);
    expect(seenBy("a")).toEqual([names.join(" ")]);
    // What was played without it does not stand.
    expect(toPlay(match(...args, "--sandbox"))).toBe(6);
    expect([seenBy("a"), seenBy("c")]).toEqual([["table"], ["team/bot.sh team/notes"]]);
  });

  test("maps and results that no command names are hidden too", async () => {
    const hidden = ["old/1.maze", "house.txt", "game.json", "page.html", "earlier/match.json", "earlier/summary.csv"];
    const folder = folderWith({
      "old/1.maze": lane(1),
      "house.txt": houseText(["D1"]),
      "game.json": printReplay(play(maze, parsed(maze, lane(1)), maze.agents.baseline, { record: "a" }).replay),
      "page.html": "1",
      "earlier/match.json": '{"format":"fogwalk-match"',
      "earlier/summary.csv": "1",
      "named.maze": lane(2),
      "data/settings.txt": "MaxSteps = 5",
      "bot.sh": `cd "$(dirname "$0")"\n${reader(...hidden, "named.maze", "data/settings.txt")}`,
    });
    const { replay } = await playSpec(`sh ${folder}/bot.sh ${folder}/named.maze`, { sandbox: true });
    expect(replay.remarks).toEqual([[0, "named.maze data/settings.txt"]]);
  });

  test("a single game hides its map", () => {
    const { run, read } = workshop({ "1.maze": lane(1), table: "1", "bot.sh": reader("1.maze", "table") });
    run("maze", "1.maze", "moves.txt", "--agent", "sh bot.sh", "--sandbox", "--replay", "game.json");
    expect(remarksIn(read("game.json"))).toEqual(["table"]);
  });

  test.for([
    ["bot.js", 'import answer from "../answer.txt"; export default () => ({ act: () => JSON.parse(answer) });'],
    ["bot.cpp", '#include <cstdio>\nint main() { std::puts(\n#include "../answer.txt"\n); }'],
  ])("%s cannot be built from a file outside its folder", async ([name, source], { skip }) => {
    if (name === "bot.cpp" && !findTool("cpp")) skip();
    const path = join(folderWith({ [`own/${name}`]: source, "answer.txt": '"F"' }), "own", name);
    expect(await playSpec(path)).toMatchObject({ outcome: "finished" });
    expect((await playSpec(path, { sandbox: true })).failure.message).toMatch(/does not compile:\n.*answer\.txt/);
  });

  test("a module can import fogwalk", async () => {
    const source = 'import { vacuum } from "fogwalk"; export default vacuum.agents.baseline;';
    const path = join(folderWith({ "bot.js": source }), "bot.js");
    expect(await playSpec(path, { sandbox: true })).toMatchObject({ won: true });
  });

  test("the home folder is refused as an agent's", async () => {
    await expect(resolveEntrants([`ls ${homedir()}`], [maze], { sandbox: true })).rejects.toThrow(
      "a folder of its own",
    );
  });
});

test("a worker without the sandbox gives back a game that asks for it", async () => {
  const job = { world: "maze", map: lane(1), agent: "a", seed: 1, agentSeed: 1, limits: PATIENT, sandbox: true };
  const result = await playTask({ jobs: [job], entrant: { kind: "command", words: ["true"] } }, [maze]);
  expect(result).toMatchObject({ advice: "Start the worker with --sandbox." });
});
