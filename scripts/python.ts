// `npm run wheel`, `npm run test:python` and `npm run bench:python`. Nothing else in the project needs these tools.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { licenceNotices } from "./licences.js";

const PACKAGES = ["gymnasium", "numpy", "hatchling", "pip", "pytest", "ruff", "mypy", "stable_baselines3", "moviepy"];
/** Without the last, conda-forge may choose a PyTorch for CUDA, which is several gigabytes larger. */
const FROM_CONDA = ["python=3.12", ...PACKAGES.map((name) => name.replace("_", "-")), "pytorch-cpu"];
const OWN_ENVIRONMENT = resolve("build/python");
const WHEELS = resolve("python/dist");

function run(command: readonly string[], cwd = ".", env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command[0], command.slice(1), {
    cwd,
    env: { ...process.env, ...env },
    stdio: "inherit",
  });
  if (error) console.error(`Cannot run ${command[0]}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** The first Python that has these packages. Where none has, micromamba makes one under build/. */
function pythonWith(packages: readonly string[]): string {
  const own = join(OWN_ENVIRONMENT, process.platform === "win32" ? "python.exe" : "bin/python");
  const check = `import importlib.util as u; exit(not all(map(u.find_spec, ${JSON.stringify(packages)})))`;
  const found = ["python3", own].find((python) => spawnSync(python, ["-c", check]).status === 0);
  if (found) return found;
  if (spawnSync("micromamba", ["--version"]).status !== 0) {
    console.error(`This needs a python3 with ${packages.join(", ")}. Install them with pip, or install micromamba.`);
    process.exit(1);
  }
  const verb = existsSync(own) ? "install" : "create";
  run([
    "micromamba",
    verb,
    "-y",
    "-q",
    "-p",
    OWN_ENVIRONMENT,
    "--override-channels",
    "-c",
    "conda-forge",
    ...FROM_CONDA,
  ]);
  return own;
}

async function makeWheel(python: string): Promise<string> {
  const bundle = await build({
    entryPoints: ["src/gym/engine.ts"],
    outfile: "build/engine/engine.cjs",
    ...{ bundle: true, metafile: true, platform: "node", target: "es2022", logLevel: "warning" },
  });
  writeFileSync("build/engine/THIRD-PARTY-LICENSES.txt", licenceNotices([bundle]));
  cpSync("node_modules/@resvg/resvg-wasm/index_bg.wasm", "build/engine/resvg.wasm");
  rmSync(WHEELS, { recursive: true, force: true });
  run([python, "-m", "hatchling", "build", "--target", "wheel"], "python");
  return join(WHEELS, readdirSync(WHEELS)[0]);
}

/** Runs Python in a fresh folder, away from the checkout, where the only fogwalk is the wheel's. */
async function runInstalled(python: string, args: readonly string[]): Promise<void> {
  const wheel = await makeWheel(python);
  const folder = mkdtempSync(join(tmpdir(), "fogwalk-python-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const site = join(folder, "site");
  run([python, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--target", site, wheel], ".", {
    PIP_ROOT_USER_ACTION: "ignore",
  });
  for (const name of ["tests", "benchmark.py", "pyproject.toml"])
    cpSync(join("python", name), join(folder, name), { recursive: true });
  // The tests hold the package to the library, the command and the manual, which are no part of it.
  run([python, ...args], folder, { PYTHONPATH: site, FOGWALK_ROOT: resolve(".") });
}

const [task, ...rest] = process.argv.slice(2);
if (task === "wheel") await makeWheel(pythonWith(["hatchling"]));
else if (task === "bench") await runInstalled(pythonWith(PACKAGES), ["benchmark.py", ...rest]);
else {
  const python = pythonWith(PACKAGES);
  run([python, "-m", "ruff", "check", "--no-cache"]);
  run([python, "-m", "ruff", "format", "--no-cache", "--check", "python"]);
  run([python, "-m", "mypy", "--cache-dir", resolve("build/mypy")], "python");
  await runInstalled(python, ["-m", "pytest", "-q", "tests", ...rest]);
}
