// What the referee adds to a round trip, beside a bare ping-pong with the very same child.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import type { Entrant } from "../src/arena/agents/entrant.js";
import { DEFAULT_LIMITS } from "../src/arena/agents/limits.js";
import { playEntrant } from "../src/arena/agents/play.js";
import { Referee } from "../src/core/play/referee.js";
import { maze } from "../src/worlds/maze/index.js";
import { figure } from "./measure.js";

// The supervisor looks for its watchdog beside the bundle that it runs in.
Object.assign(globalThis, { __dirname: resolve("dist") });

const TRIPS = 50_000;
const ROUNDS = 5;
const CHILD = ["-e", 'process.stdin.on("data", (text) => text.includes("see") && process.stdout.write("U\\n"))'];

async function bare(): Promise<void> {
  const child = spawn(process.execPath, CHILD);
  let trips = 0;
  const ping = (): unknown => (trips++ < TRIPS ? child.stdin.write("see\n") : child.stdin.end());
  child.stdout.on("data", ping);
  ping();
  await once(child, "close");
}

async function refereed(record?: string): Promise<void> {
  const sealed = maze.parse(`Sealed\nMaxSteps = ${TRIPS}\nRows = 1\nCols = 4\n@#$#\n`);
  if (!sealed.ok) throw new Error(sealed.problems[0].message);
  const spec = { kind: "command", words: [process.execPath, ...CHILD], label: "up" } as const;
  const entrant: Entrant = { ...spec, spec, fingerprint: "" };
  const referee = new Referee(maze, sealed.map, { record });
  await playEntrant(entrant, referee, DEFAULT_LIMITS);
  if (referee.game.steps !== TRIPS) throw new Error(referee.game.failure?.message);
}

// They take turns, so that a busy spell hits them all alike.
const jobs = [bare, () => refereed(), () => refereed("up")];
const rates = jobs.map(() => 0);
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, job] of jobs.entries()) {
    const started = performance.now();
    await job();
    rates[index] = Math.max(rates[index], (TRIPS * 1000) / (performance.now() - started));
  }
}

figure("Round trips a second, bare ping-pong with a Node child", rates[0]);
figure("A process agent's round trips, as a share of that", rates[1] / rates[0], { atLeast: 0.7 });
figure("The same, with a replay kept", rates[2] / rates[0], { atLeast: 0.7 });
