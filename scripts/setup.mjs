// Installs what is missing, then builds. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @param {string} path */
const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});

/** @param {string} args */
function npm(args) {
  // As `prepare`, this inherits the flags of the npm that called it, whose standard output may be read by a script.
  const command = `npm ${args} --global=false --location=project --dry-run=false`;
  // Windows can start npm only through a shell.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", process.stderr, process.stderr] });
  if (status !== 0) process.exit(status ?? 1);
}

const { dependencies, devDependencies } = readJson("package.json");
const { packages } = readJson("package-lock.json");
const missing = Object.keys({ ...dependencies, ...devDependencies })
  .map((name) => `node_modules/${name}`)
  .some((folder) => readJson(`${folder}/package.json`).version !== packages[folder]?.version);

if (missing) npm("ci --include=dev --ignore-scripts --no-audit --no-fund");
npm("run --silent build");
