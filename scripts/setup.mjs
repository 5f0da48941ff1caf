// Installs what is missing, then builds. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} args */
function npm(args) {
  // Windows can start npm only through a shell.
  const { status } = spawnSync(`npm ${args}`, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  npm("ci --include=dev --ignore-scripts --no-audit --no-fund");
}
npm("run --silent build");
