import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { buildPage } from "./build-page.js";
import { buildTypes } from "./build-types.js";
import { licenceNotices } from "./licences.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8")) as { dependencies: Record<string, string> };

/** Programs are single CommonJS files, which Node starts fastest. Only the heavy `dependencies` stay outside. */
const PROGRAMS: Record<string, string> = {
  cli: "src/cli/main.ts",
  watchdog: "src/system/watchdog.ts",
  "pool-worker": "src/arena/pool-worker.ts",
  "module-host": "src/arena/agents/module-host.ts",
};

const common: BuildOptions = { bundle: true, metafile: true, target: "es2022", logLevel: "warning" };

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const bundles = await Promise.all([
  build({
    ...common,
    entryPoints: PROGRAMS,
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    platform: "node",
    format: "cjs",
    // The package "open" asks for it, and does without.
    define: { "import.meta.url": "undefined" },
    external: Object.keys(dependencies),
  }),
  build({ ...common, entryPoints: ["src/index.ts"], outfile: "dist/index.js", platform: "neutral", format: "esm" }),
  buildPage(common, "dist/page.html"),
]);
chmodSync("dist/cli.cjs", 0o755);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceNotices(bundles));
buildTypes("dist/types");
