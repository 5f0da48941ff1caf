import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { split } from "shlex";
import { expect, test } from "vitest";
import { fogwalk, ROOT, scratch } from "./support/cli.js";
import { findTool } from "./support/tools.js";

test.skipIf(!findTool("python"))("the students' page gives what it shows", { timeout: 300_000 }, () => {
  const cwd = scratch();
  const agent = join(cwd, "vacuum-agent", "agent.py");
  const blocks = [
    ...readFileSync(join(ROOT, "docs", "students.md"), "utf8")
      .replace(/## Install.*?## /s, "")
      .matchAll(/```(\w+)\n(.*?)\n```/gs),
  ];
  expect(new Set(blocks.map(([, kind]) => kind))).toEqual(new Set(["sh", "text", "diff"]));
  let printed = "";
  for (const [, kind, text] of blocks) {
    if (kind === "text") expect(printed).toContain(text);
    else if (kind === "diff") {
      const [before, after] = [/(?<=^-).*/gm, /(?<=^\+).*/gm].map((lines) => text.match(lines).join("\n"));
      expect(readFileSync(agent, "utf8")).toContain(before);
      writeFileSync(agent, readFileSync(agent, "utf8").replace(before, after));
    } else {
      for (const [, ...args] of text.split("\n").map((line) => split(line))) {
        const { status, stdout, stderr } = fogwalk(args, { cwd });
        expect(status, stderr).toBe(["hunt", "grade"].includes(args[0]) ? 1 : 0);
        printed = stdout;
      }
    }
  }
});
