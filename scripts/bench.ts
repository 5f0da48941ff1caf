// Runs each bench/*.bench.ts (or those named: `npm run bench -- maze`) in a process of its own.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { build } from "esbuild";

const SUFFIX = ".bench.ts";
const sources = readdirSync("bench").filter((file) => file.endsWith(".ts"));
const all = sources.filter((file) => file.endsWith(SUFFIX)).map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name));
if (unknown) {
  console.error(`No benchmark is named ${unknown}. There are: ${all.join(", ")}.`);
  process.exit(1);
}

// Bundled as the product is, so that the figures are those of the code that ships.
await build({
  entryPoints: sources.map((file) => `bench/${file}`),
  outdir: "build/bench",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "es2022",
});

console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : all) {
  console.log(`\n## ${name}`);
  const { status } = spawnSync(process.execPath, ["--expose-gc", `build/bench/${name}.bench.js`], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
