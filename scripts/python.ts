// `npm run wheel`, `npm run test:python` and `npm run bench:python`. Nothing else in the project needs these tools.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { licenceNotices } from "./licences.js";
import { installFromConda, run } from "./tools.js";

const FOR_WHEEL = ["hatchling"];
const FOR_BENCH = [...FOR_WHEEL, "pip", "gymnasium", "numpy"];
const FOR_TESTS = [...FOR_BENCH, "pytest", "ruff", "mypy", "torch", "stable_baselines3", "moviepy"];
/** Where they differ from the modules' names. A plain `pytorch` may be for CUDA, and gigabytes larger. */
const CONDA_NAMES: Record<string, string> = { torch: "pytorch-cpu", stable_baselines3: "stable-baselines3" };
const OWN_ENVIRONMENT = resolve("build/python");
const WHEELS = resolve("python/dist");

/** The first Python that has these modules. Where none has, micromamba makes one under build/. */
function pythonWith(modules: readonly string[]): string {
  const own = join(OWN_ENVIRONMENT, process.platform === "win32" ? "python.exe" : "bin/python");
  const check = `import importlib.util as u; exit(not all(map(u.find_spec, ${JSON.stringify(modules)})))`;
  const found = ["python3", "python", own].find((python) => spawnSync(python, ["-c", check]).status === 0);
  if (found) return found;
  if (spawnSync("micromamba", ["--version"]).status !== 0) {
    console.error(`This needs a Python with ${modules.join(", ")}. Install them with pip, or install micromamba.`);
    process.exit(1);
  }
  installFromConda(OWN_ENVIRONMENT, ["python=3.12", ...modules.map((name) => CONDA_NAMES[name] ?? name)]);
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
if (task === "wheel") await makeWheel(pythonWith(FOR_WHEEL));
else if (task === "bench") await runInstalled(pythonWith(FOR_BENCH), ["benchmark.py", ...rest]);
else {
  const python = pythonWith(FOR_TESTS);
  run([python, "-m", "ruff", "check", "--no-cache"]);
  run([python, "-m", "ruff", "format", "--no-cache", "--check", "python"]);
  run([python, "-m", "mypy", "--cache-dir", resolve("build/mypy")], "python");
  await runInstalled(python, ["-m", "pytest", "-q", "tests", ...rest]);
}
