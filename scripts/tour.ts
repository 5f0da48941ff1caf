// What `npm start` shows: each world played on a bundled example, then a small match and its report.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";

const OUT = "build/tour";
const TOUR = [
  `maze examples/garden.maze ${OUT}/moves.txt`,
  `vacuum examples/flat.house ${OUT}/report.txt`,
  "dungeon examples/lair.dungeon --agent champion --seed 1 --no-demo",
  // The examples alone are too few to rank agents by. The maps are new on every run.
  `generate maze --count 42 --out ${OUT}/maps`,
  `generate vacuum --count 30 --out ${OUT}/maps`,
  `generate dungeon --count 60 --out ${OUT}/maps`,
  `match examples ${OUT}/maps --agent champion --agent baseline --agent random --every-treasure --out ${OUT}/match`,
  `view ${OUT}/match`,
];

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });
for (const command of TOUR) {
  console.log(`\n$ fogwalk ${command}`);
  const { status } = spawnSync(process.execPath, ["dist/cli.cjs", ...command.split(" ")], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}
