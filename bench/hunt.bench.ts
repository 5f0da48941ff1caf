// How many games a hunt plays in a second, and how many mutants of a sound agent it catches.
// The long hunt is 3 times the default one. `HUNT_TIMES=100 npm run bench -- hunt` takes the full measure.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { quote } from "shlex";
import { DEFAULT_GAMES, testCases } from "../src/arena/hunt/test-cases.js";
import type { AgentFactory } from "../src/core/contract/agent.js";
import type { FuzzableWorld } from "../src/core/contract/fuzzing.js";
import { Referee } from "../src/core/play/referee.js";
import { WORLDS } from "../src/worlds/index.js";
import { fastest, figure } from "./measure.js";

const TIMES = Number(process.env.HUNT_TIMES ?? 3);
/** A mutant whose loops go round this often in one turn has hung. */
const MOST_ROUNDS = 100_000;
/** Each changes one operator or number, as a typing error would. */
const MUTATIONS: [RegExp, string][] = [
  [/ > /g, " >= "],
  [/ >= /g, " > "],
  [/ < /g, " <= "],
  [/ <= /g, " < "],
  [/ === /g, " !== "],
  [/ !== /g, " === "],
  [/ && /g, " || "],
  [/ \|\| /g, " && "],
  [/ [-+] 1\b/g, ""],
];

let rounds = 0;
function tick(): void {
  if (++rounds > MOST_ROUNDS) throw new Error("It hangs.");
}

/** Every mutant of the world's baseline, with its changed line. */
function mutantsOf({ name }: FuzzableWorld): { line: string; makeAgent: AgentFactory }[] {
  const file = `src/worlds/${name}/agents/baseline.ts`;
  const { outputFiles } = buildSync({
    entryPoints: [file],
    bundle: true,
    write: false,
    format: "cjs",
    target: "es2022",
  });
  const code = outputFiles[0].text
    .replace(/\bwhile \(|\bfor \([^;\n]*; (?!;)/g, "$&tick(), ")
    .replace(/^ *for \(.*( of |; ;).*\{$/gm, "$& tick();");
  const own = code.lastIndexOf(`// ${file}`);
  return MUTATIONS.flatMap(([pattern, change]) =>
    [...code.matchAll(pattern)].flatMap(({ index, 0: found }) => {
      if (index < own) return [];
      const [before, after] = [code.slice(0, index), code.slice(index + found.length)];
      const module = { exports: {} as { baseline: AgentFactory } };
      rounds = -Infinity;
      new Function("module", "tick", before + change + after)(module, tick);
      const line = `${before.slice(before.lastIndexOf("\n")).trim()}«${change}»${after.split("\n", 1)[0]}`;
      return { line, makeAgent: module.exports.baseline };
    }),
  );
}

function measureByMutation(world: FuzzableWorld): void {
  const mutants = mutantsOf(world);
  const alive = new Set(mutants);
  let missed = 0;
  let games = 0;
  for (const { map, ...seeds } of testCases(world, 1, TIMES * DEFAULT_GAMES)) {
    const parsed = world.parse(map);
    if (!parsed.ok) throw new Error(parsed.problems[0].message);
    games++;
    for (const mutant of alive) {
      const referee = new Referee(world, parsed.map, seeds);
      const turn = referee.attach(mutant.makeAgent);
      for (rounds = 0; !referee.over; rounds = 0) turn();
      if (!referee.game.failure && !world.fuzzing?.faultOf(referee.game)) continue;
      alive.delete(mutant);
      if (games > DEFAULT_GAMES) console.log(`${++missed}. Only game ${games} caught ${mutant.line}`);
    }
  }
  const caught = mutants.length - alive.size - missed;
  figure(`${world.name}: of ${mutants.length} mutants, caught by ${DEFAULT_GAMES} games`, caught);
  figure(`${world.name}: caught only by ${TIMES} times as many`, missed, { atMost: 0 });
}

function measureSpeed({ name }: FuzzableWorld): void {
  const cwd = mkdtempSync(join(tmpdir(), "fogwalk-bench-"));
  const fogwalk = (...args: string[]) => spawnSync(process.execPath, [resolve("dist/cli.cjs"), ...args], { cwd });
  // The interpreter itself: a shim such as pyenv's would make a process dearer.
  const python = quote(String(execFileSync("python3", ["-c", "import sys; print(sys.executable)"])).trim());
  fogwalk("init", name, "python", ".");
  const starter = readFileSync(join(cwd, "agent.py"), "utf8");
  writeFileSync(join(cwd, "once.py"), `${starter}    if word == "end":\n        break\n`);
  const hunt = (file: string, games: number) => () => {
    const { stdout, stderr } = fogwalk("hunt", name, "--agent", `${python} ${file}`, "--games", `${games}`);
    if (!String(stdout).includes("Found")) throw new Error(String(stderr));
  };
  const [together, apart] = fastest([hunt("agent.py", DEFAULT_GAMES), hunt("once.py", DEFAULT_GAMES / 10)], 1);
  figure(`${name}: seconds for a default hunt of the Python starter`, together / 1000);
  figure(`${name}: times the games a second of a process for each game`, (10 * apart) / together, { atLeast: 5 });
  rmSync(cwd, { recursive: true });
}

for (const world of WORLDS) measureByMutation(world);
if (!process.env.HUNT_TIMES) for (const world of WORLDS) measureSpeed(world);
