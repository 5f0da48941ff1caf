import "./support.js";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { lanes, workshop } from "../match/support.js";
import { fogwalk, scratch } from "../support/cli.js";
import { drawnMaze } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { HOME, HOUSE, playSpec, WINDOWS } from "./support.js";

const MAZE = { world: maze, map: drawnMaze(["####", "#@ #", "#$##", "####"]) };
const VACUUM = { world: vacuum, map: HOUSE };
const pluginFor = (world) => join(HOME, `${world.name}.so`);

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(WINDOWS || !findTool("cpp"))("plug-ins", () => {
  beforeAll(async () => {
    const unresolved = process.platform === "darwin" ? ["-undefined", "dynamic_lookup"] : [];
    for (const { world } of [MAZE, VACUUM]) {
      const source = join(import.meta.dirname, "plugins", `${world.name}.cpp`);
      execFileSync(findTool("cpp"), [
        "-std=c++17",
        "-shared",
        "-fPIC",
        ...unresolved,
        ...(world === vacuum ? ["-g"] : []),
        "-o",
        pluginFor(world),
        source,
      ]);
    }
    // Two first uses at once.
    await Promise.all([1, 2].map(() => resolveEntrants([pluginFor(maze)], [maze])));
  });

  describe.for([
    { ...MAZE, name: "maze", ending: { outcome: "solved", steps: 5 }, other: VACUUM },
    { ...VACUUM, name: "vacuum", ending: { outcome: "finished", steps: 7 }, other: MAZE },
  ])("of the $name", ({ world, map, ending, other }) => {
    test.skipIf(!findTool("bubblewrap"))("play in the sandbox", async () => {
      expect(await playSpec(pluginFor(world), { world, map, sandbox: true })).toMatchObject(ending);
    });

    function playWith(mischief, options = {}) {
      vi.stubEnv("MISCHIEF", mischief);
      return playSpec(pluginFor(world), { world, map, ...options });
    }

    test.for(["none", "chatter"])("play, with mischief: %s", async (mischief) => {
      expect(await playWith(mischief)).toMatchObject(ending);
      expect(existsSync("plugin.log")).toBe(false);
    });

    test.for([
      ["throw", {}, "crashed", "threw an exception: no way out"],
      ["crash", {}, "crashed", /SIGSEGV[\s\S]*last words/],
      ["huge log", {}, "crashed", "SIGXFSZ"],
      ["exit", {}, "exited", "After 1 step"],
      ["loop", { step: 0.2 }, "timeout", "After 1 step"],
      ["outside", {}, "nonsense", /"(Move|Step)\(7\)" is not an action/],
      ["unregistered", {}, "cannot-start", "registers no algorithm"],
    ])("lose their game, with mischief: %s", async ([mischief, limits, kind, message]) => {
      const { failure } = await playWith(mischief, limits);
      expect(failure).toEqual({ kind, message: expect.stringMatching(message) });
    });

    test.skipIf(process.platform !== "linux")(
      "are told where they crashed, and the line if built with -g",
      async () => {
        const placeOf = async (mischief) =>
          /\n +at misbehave\(\) \((.*)\)\n +at /.exec((await playWith(mischief)).failure.message)[1];
        const places = [await placeOf("null"), await placeOf("range")];
        if (world === vacuum) expect(places).toEqual(["mischief.h:27", "mischief.h:28"]);
        else expect(new Set(places.map((place) => /^\+0x\w+/.exec(place)[0])).size).toBe(2);
      },
    );

    test("work in a folder that is then removed", async () => {
      const [, folder] = /exception: (\/.*fogwalk-.*)/.exec((await playWith("where")).failure.message);
      expect(existsSync(folder)).toBe(false);
    });

    test("are told when the map is of another world", async () => {
      const { failure } = await playWith("none", other);
      expect(failure).toEqual({ kind: "cannot-start", message: expect.stringContaining(`is a ${world.name} plug-in`) });
      const inDungeon = await playWith("none", { world: dungeon, map: dungeon.generate({ seed: 1 }) });
      expect(inDungeon.failure.message).toContain("does not play dungeon");
    });
  });

  test("that walk into a wall lose", async () => {
    vi.stubEnv("MISCHIEF", "wall");
    expect((await playSpec(pluginFor(vacuum))).failure.kind).toBe("illegal-move");
  });

  test("that are no library lose", async () => {
    const { failure } = await playSpec(join(scratch({ "text.so": "not a library" }), "text.so"));
    expect(failure).toEqual({ kind: "cannot-start", message: expect.stringContaining("text.so") });
  });

  test("are entered by the folder", async () => {
    const folder = scratch({ "b.so": "2", "a.so": "1", "._a.so": "", "notes.txt": "" });
    const entrants = await resolveEntrants([folder, `late=${folder}`], WORLDS, { sandbox: false });
    expect(entrants.map(({ label }) => label)).toEqual(["a", "b", "late.a", "late.b"]);
  });

  test.skipIf(!findTool("bubblewrap"))("in a folder use the sandbox, unless --no-sandbox is given", () => {
    const { cwd, path, results } = workshop({ ...lanes(1), "class/notes.txt": "" });
    copyFileSync(pluginFor(maze), path("class/a.so"));
    const failure = (...flags) => {
      // The sandbox passes on no such variable.
      const env = { ...process.env, MISCHIEF: "throw" };
      fogwalk(["match", "maps", "--agent", "class", "--out", "out", ...flags], { cwd, env });
      return results()[0].failure?.kind;
    };
    expect([failure(), failure("--no-sandbox")]).toEqual([undefined, "crashed"]);
  });

  test("have one host a world in the cache, and no drafts", async () => {
    await resolveEntrants([pluginFor(maze)], WORLDS);
    expect(readdirSync(process.env.FOGWALK_CACHE).map((name) => name.split("-")[0])).toEqual(["maze", "vacuum"]);
  });
});

test.skipIf(WINDOWS)("with no compiler, or no world that has plug-ins, the user is told so", async () => {
  const plugin = join(scratch({ "a.so": "" }), "a.so");
  await expect(resolveEntrants([plugin], [dungeon])).rejects.toThrow("cannot play dungeon");
  vi.stubEnv("CXX", "no-such-compiler");
  await expect(resolveEntrants([plugin], WORLDS)).rejects.toThrow("need a C++ compiler");
});
