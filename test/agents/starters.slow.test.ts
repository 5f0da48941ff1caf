import "./support.js";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { quote, split } from "shlex";
import { describe, expect, test } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { testCases } from "../../src/arena/hunt/test-cases.js";
import { playTask } from "../../src/arena/job.js";
import { strongestAgent } from "../../src/core/contract/world.js";
import { WORLDS } from "../../src/worlds/index.js";
import { BIN, fogwalk, ROOT, scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { PATIENT, playSpec, WINDOWS } from "./support.js";

const commandsIn = (text) => text.match(/^ {2}.*/gm).map((line) => line.trim());

/** A task that takes more than luck, on a small map. */
const TRIALS = {
  maze: "Trial\nMaxSteps = 60\nRows = 5\nCols = 7\n#######\n#@    #\n##### #\n#$    #\n#######\n",
  vacuum: "Trial\nMaxSteps = 900\nMaxBattery = 20\nRows = 2\nCols = 3\nD12\n3W4\n",
};

/** Rules under which it need not win, and how it may then end. */
const HARSH_RULES = {
  vacuum: { rules: { charge: "0" }, outcomes: ["finished"] },
  dungeon: { rules: { arrows: 0 }, outcomes: ["won", "eaten"] },
};

function trialOf(world) {
  if (world.name in TRIALS) return world.parse(TRIALS[world.name]).map;
  return world.build({ rows: 4, cols: 6, interconnectivity: 0, percent: 100, wrap: false, otyughs: 1 }, 1);
}

describe.skipIf(WINDOWS).for(["python", "java", "cpp", "typescript"])("the %s starter", (language) => {
  test.skipIf(language !== "typescript" && !findTool(language)).for(WORLDS)(
    "wins at $name, plays alike in the sandbox and in a series, and stays sound under harsh rules",
    async (world) => {
      const commands = commandsIn(fogwalk(["init", world.name, language, join(scratch(), "my agent é")]).stdout);
      const words = split(commands.find((command) => command.includes("--agent")));
      const play = (options) =>
        playSpec(words[words.indexOf("--agent") + 1], { world, map: trialOf(world), ...options });
      const result = await play();
      expect(result.failure).toBeUndefined();
      expect(result.won).toBe(true);
      if (findTool("bubblewrap")) expect(await play({ sandbox: true })).toEqual(result);
      const [entrant] = await resolveEntrants([words[words.indexOf("--agent") + 1]], WORLDS);
      const jobs = [...testCases(world, 1, 8)].map((each) => ({
        ...each,
        world: world.name,
        agent: "a",
        limits: PATIENT,
      }));
      expect(await playTask({ jobs, entrant }, WORLDS)).toMatchObject({ alike: true, played: { length: 8 } });
      const harsh = HARSH_RULES[world.name];
      if (harsh) expect(harsh.outcomes).toContain((await play({ rules: harsh.rules })).outcome);
    },
  );
});

test("the TypeScript starters keep to the library's types", () => {
  const files = WORLDS.map(({ name }) => join("starters", name, "agent.ts"));
  const args = ["node_modules/typescript/bin/tsc", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext"];
  const { status, stdout } = spawnSync(process.execPath, [...args, ...files], { cwd: ROOT, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

test.skipIf(WINDOWS).for(WORLDS)("the commands that init prints for $name work as they stand", (world) => {
  const cwd = scratch();
  const commands = commandsIn(fogwalk(["init", world.name, "typescript", "it's $mine"], { cwd }).stdout)
    .filter((command) => !command.startsWith("fogwalk view"))
    .map((command) => command.replace("--count 20", "--count 1 --size 8"));
  const script = [`fogwalk() { ${quote(process.execPath)} ${quote(BIN)} "$@"; }`, ...commands].join("\n");
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", script], { cwd, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  for (const label of ["mine", strongestAgent(world)]) expect(stdout).toMatch(new RegExp(`\\b${label} .* of 1`));
});

test("init overwrites nothing, and names its choices", () => {
  const cwd = scratch({ "agent.py": "my work" });
  const refusal = (message) => ({ status: 1, stdout: "", stderr: expect.stringContaining(message) });
  expect(fogwalk(["init", "maze", "python", "."], { cwd })).toEqual(refusal("exists already"));
  expect(fogwalk(["init", "maze", "python", "agent.py"], { cwd })).toEqual(refusal("Cannot make the folder"));
  expect(fogwalk(["init", "maze", "cobol"], { cwd })).toEqual(refusal("python, java, cpp, typescript"));
  expect(readFileSync(join(cwd, "agent.py"), "utf8")).toBe("my work");
});
