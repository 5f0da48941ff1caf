// Runs the outside programs that scripts need.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** Ends this script too, if the command fails. */
export function run(command: readonly string[], cwd = ".", env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command[0], command.slice(1), {
    cwd,
    env: { ...process.env, ...env },
    stdio: "inherit",
  });
  if (error) console.error(`Cannot run ${command[0]}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Has micromamba put packages from conda-forge in a folder under build/. */
export function installFromConda(folder: string, packages: readonly string[]): void {
  const verb = existsSync(resolve(folder, "conda-meta")) ? "install" : "create";
  run(["micromamba", verb, "-y", "-q", "-p", resolve(folder), "--override-channels", "-c", "conda-forge", ...packages]);
}
