import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join, relative } from "node:path";

const ALL = "build/types";

const tsc = (...args: string[]): string =>
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...args], { encoding: "utf8" });

/** Writes the declarations that the library's public names lead to, and not those of the code behind them. */
export function buildTypes(folder: string): void {
  rmSync(ALL, { recursive: true, force: true });
  tsc("--project", "tsconfig.types.json", "--outDir", ALL);
  const reached = tsc("--ignoreConfig", "--listFilesOnly", "--module", "nodenext", join(ALL, "index.d.ts"));
  for (const file of reached.trim().split(/\r?\n/)) {
    const within = relative(ALL, file);
    if (!within.startsWith("..")) cpSync(file, join(folder, within));
  }
}
