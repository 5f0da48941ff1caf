// What the machine has left to give.
import { statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { listProc, listProcesses, procField, readProc } from "./proc.js";
import { ADVICE, MachineError } from "./user-error.js";

/** With less room than this, a runtime such as Java's cannot start its threads, or a compiler write its files. */
const LEAST_THREADS = 32;
const LEAST_DISK_BYTES = 2 ** 20;

const ownLimit = (name: string): number => procField(readProc("self", "limits"), name) ?? Number.POSITIVE_INFINITY;

/** How many more files this process may open. */
export const spareFiles = (): number => ownLimit("Max open files") - listProc("self", "fd").length;

/** How many processes the system has killed for want of memory. */
export const oomKills = (): number => procField(readProc("vmstat"), "oom_kill") ?? 0;

/**
 * For when a program has failed: throws a `MachineError` if the machine is too full for that to be held against it.
 * @param folders Where it had to write, beside the temporary folder.
 */
export function checkMachine(...folders: string[]): void {
  const full = [tmpdir(), ...folders].find(isFull);
  if (full) throw new MachineError(`The disk that holds ${full} is full.`, ADVICE.ENOSPC);
  checkThreads();
}

/** Node does not fail where it may not make its threads, but hangs. So this is checked before a start too. */
export function checkThreads(): void {
  if (spareThreads(LEAST_THREADS) < LEAST_THREADS)
    throw new MachineError("Too few processes are left to run a program.", ADVICE.EAGAIN);
}

function isFull(folder: string): boolean {
  try {
    const { blocks, bavail, bsize, files, ffree } = statfsSync(folder);
    return (blocks > 0 && bavail * bsize < LEAST_DISK_BYTES) || (files > 0 && ffree === 0);
  } catch {
    return false;
  }
}

/** How many of this many more threads or processes the user may start. */
export function spareThreads(wanted: number): number {
  const user = process.getuid?.();
  // The limit does not bind root.
  if (!user) return wanted;
  const most = ownLimit("Max processes");
  const everyones = Number(/\/(\d+)/.exec(readProc("loadavg"))?.[1] ?? 0);
  if (everyones + wanted <= most) return wanted;
  const own = listProcesses()
    .map((pid) => readProc(pid, "status"))
    .filter((status) => procField(status, "Uid") === user);
  return Math.min(wanted, most - own.reduce((sum, status) => sum + (procField(status, "Threads") ?? 0), 0));
}
