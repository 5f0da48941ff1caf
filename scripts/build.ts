import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { buildPage } from "./build-page.js";
import { buildPrograms } from "./build-programs.js";
import { buildTypes } from "./build-types.js";
import { licenceNotices } from "./licences.js";

const common: BuildOptions = { bundle: true, metafile: true, target: "es2022", logLevel: "warning" };

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const bundles = await Promise.all([
  buildPrograms(common),
  build({ ...common, entryPoints: ["src/index.ts"], outfile: "dist/index.js", platform: "neutral", format: "esm" }),
  buildPage(common, "dist/page.html"),
]);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceNotices(bundles.flat()));
buildTypes("dist/types");
