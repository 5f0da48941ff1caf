import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { BIN, ROOT, scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { lacksTools, runClass, writeFiles } from "./support.js";

const lacksLanguages = lacksTools || !findTool("java") || !findTool("python");

it.skipIf(lacksLanguages)("the teacher's guide gives what it shows", { timeout: 600_000 }, () => {
  const [cwd, bin] = [scratch(), scratch()];
  symlinkSync(BIN, join(bin, "fogwalk"));
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  let printed = "";
  for (const [, kind, text] of readFileSync(join(ROOT, "docs/teachers.md"), "utf8").matchAll(
    /```(\w+)\n(.*?)\n```/gs,
  )) {
    if (kind === "text") expect(printed).toContain(text);
    else {
      const { status, stdout, stderr } = spawnSync("sh", ["-ec", text], { cwd, env, encoding: "utf8" });
      expect(status, stderr).toBe(0);
      printed = stdout;
    }
  }
  const rows = parse(readFileSync(join(cwd, "marks/grades.csv")), { bom: true, columns: true });
  // The four starters play alike, so a language that is started wrongly stands out.
  expect(rows.map(({ status, soundness, play, plugin_ratio }) => [status, soundness, play, plugin_ratio])).toEqual(
    Array(4).fill(["graded", "30", rows[0].play, rows[0].plugin_ratio]),
  );
  expect(Number(rows[0].play) * Number(rows[0].plugin_rank)).toBeGreaterThan(0);
});

it.skipIf(lacksLanguages)("a class of maze agents is ranked on every treasure, each with its own data", () => {
  const folder = scratch();
  const starter = readFileSync(join(ROOT, "starters/maze/agent.py"), "utf8");
  writeFiles(folder, {
    "in/Student 1/my work/agent.py": `open("weights.txt").read()\n${starter}`,
    "in/Student 1/my work/weights.txt": "",
    "in/Student 2/agent.py": `import nolib\n${starter}`,
    "in/Student 3/agent.ts": "export default {",
  });
  const run = runClass(folder, "in", "--agents", "--only", "play", "--games", "4");
  expect(run.rows(), run.stderr).toMatchObject([
    { status: "graded", plugin_rank: "2" },
    { points: "", plugin_rank: "", reason: expect.stringContaining("nolib") },
    { points: "", plugin_rank: "", reason: expect.stringContaining("agent.ts") },
  ]);
  expect(JSON.parse(run.read("match/match.json")).rules).toEqual({ maze: { treasure: "anywhere" } });
  for (const name of readdirSync(join(folder, "marks/feedback")))
    expect(run.read(`feedback/${name}`)).not.toContain(folder);
});
