import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { beforeExit } from "./exit.js";
import { packagePath } from "./installation.js";
import { followTree } from "./process-tree.js";
import { attempt } from "./user-error.js";

/** What must not outlive this process. */
export type Leftover = { readonly root: number; readonly marker: string } | { readonly folder: string };

/** A tree that forks while it is being killed takes several rounds. */
const KILL_ROUNDS = 20;

/** Never throws: one thing that cannot be cleared must not spare the rest. */
export function clear(leftover: Leftover): void {
  if ("folder" in leftover) {
    try {
      rmSync(leftover.folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A program has locked what it made there. That is left to the system's own sweep.
    }
    return;
  }
  const tree = followTree(leftover.root, leftover.marker);
  for (let round = 0; round < KILL_ROUNDS && tree.kill(); round++);
}

let watchdog: Writable | undefined;

function startWatchdog(): Writable | undefined {
  const child = spawn(process.execPath, [packagePath("dist", "watchdog.cjs")], {
    stdio: ["pipe", "ignore", "ignore"],
    // Out of reach of a signal to our whole group.
    detached: true,
    windowsHide: true,
  });
  // Without it, everything is still cleared on every way out but `kill -9`.
  child.on("error", () => {});
  if (child.pid === undefined) return undefined;
  child.stdin.on("error", () => {});
  child.unref();
  process.once("exit", () => child.kill("SIGKILL"));
  return child.stdin;
}

/**
 * Has something cleared however this process or thread ends: by itself where it can, and otherwise by a watchdog
 * process that sees its pipe close. Returns what calls that off.
 */
export function clearAtExit(leftover: Leftover): () => void {
  const callOff = beforeExit(() => clear(leftover));
  const entry = JSON.stringify(leftover);
  watchdog ??= startWatchdog();
  watchdog?.write(`+${entry}\n`);
  return () => {
    callOff();
    watchdog?.write(`-${entry}\n`);
  };
}

/** Lends a fresh folder, which is removed afterwards, even after `kill -9`. */
export async function withTemporaryFolder<Value>(use: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = attempt(`make a folder in ${tmpdir()}`, () => realpathSync(mkdtempSync(join(tmpdir(), "fogwalk-"))));
  const callOff = clearAtExit({ folder });
  try {
    return await use(folder);
  } finally {
    clear({ folder });
    callOff();
  }
}
