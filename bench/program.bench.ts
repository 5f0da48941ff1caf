import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fastest, figure, peakMegabytes } from "./measure.js";

const folder = mkdtempSync(join(tmpdir(), "fogwalk-bench-"));
let outputs = 0;
const solving = (mazePath: string): string[] => ["dist/cli.cjs", "maze", mazePath, join(folder, `${outputs++}.txt`)];

function written(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const empty = written("empty.cjs", "");
// A setting such as NODE_EXTRA_CA_CERTS slows every start of Node, which flatters the ratio.
for (const [where, env] of Object.entries({ "this environment": process.env, "an empty environment": {} })) {
  const node = (args: string[]): unknown => execFileSync(process.execPath, args, { env });
  const [bare, whole] = fastest([() => node([empty]), () => node(solving("examples/garden.maze"))], 40);
  figure(`in ${where}: milliseconds for an empty script`, bare);
  figure(`in ${where}: fogwalk maze on a small file / an empty script`, whole / bare, { atMost: 1.8 });
}

const [few, many] = [5e6, 50e6].map((steps) => {
  const sealed = written("sealed.maze", `Sealed\nMaxSteps = ${steps}\nRows = 4\nCols = 4\n####\n#@ #\n####\n$`);
  // The collector does not grow its nursery in every run.
  return Math.max(...[1, 2, 3].map(() => peakMegabytes(solving(sealed))));
});
figure("unsolved maze: memory at 50 million steps / at 5 million", many / few, { atMost: 1.1 });
rmSync(folder, { recursive: true });
