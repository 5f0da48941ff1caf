import { isAbsolute, join } from "node:path";
import type { ReportingWorld } from "../core/contract/audit.js";
import { strongestAgent } from "../core/contract/world.js";
import { packagePath } from "../system/installation.js";
import { makeFolder } from "../system/make-folder.js";
import { OutputFile } from "../system/output-file.js";
import { readText } from "../system/read.js";
import { agentValue, PYTHON, shellLine } from "../system/shell.js";

export const LANGUAGES = ["python", "java", "cpp", "typescript"] as const;
export type Language = (typeof LANGUAGES)[number];

interface Recipe {
  readonly file: string;
  /** The words that `--agent` takes. */
  agent(path: string): string[];
}

const RECIPES: Record<Language, Recipe> = {
  python: { file: "agent.py", agent: (path) => [PYTHON, path] },
  java: { file: "Agent.java", agent: (path) => ["java", path] },
  cpp: { file: "agent.cpp", agent: (path) => [path] },
  typescript: { file: "agent.ts", agent: (path) => [path] },
};

/** Returns the new file's path. */
export function writeStarter(world: ReportingWorld, language: Language, folder: string): string {
  const { file } = RECIPES[language];
  const text = readText(packagePath("starters", world.name, file));
  makeFolder(folder);
  const output = new OutputFile(join(folder, file));
  output.write(text);
  output.commit();
  return output.path;
}

/** Commands to paste into a shell. */
export function nextSteps(world: ReportingWorld, language: Language, written: string): string {
  // With "./", a path is never taken for an option, or for a program on the PATH.
  const path = isAbsolute(written) ? written : `./${written}`;
  const agent = ["--agent", `mine=${agentValue(RECIPES[language].agent(path))}`];
  const maps = `${world.name}-maps`;
  const results = `${world.name}-results`;
  const firstMap = `${maps}/${world.families[0]}-1-001${Object.values(world.formats)[0]}`;
  const rival = strongestAgent(world);

  const step = (title: string, ...commands: string[][]): string =>
    [title, ...commands.map((words) => `  ${shellLine(words)}`)].join("\n");
  return [
    step(
      `Make some maps, and rank it beside the ${rival}:`,
      ["fogwalk", "generate", world.name, "--count", "20", "--seed", "1", "--out", maps],
      ["fogwalk", "match", maps, ...agent, "--agent", rival, "--out", results],
    ),
    step("Run it on one map:", ["fogwalk", world.name, firstMap, ...(world.report ? ["output.txt"] : []), ...agent]),
    step("Watch its games:", ["fogwalk", "view", results]),
  ].join("\n\n");
}
