import { spawnSync } from "node:child_process";
import { listProcesses, procField, readProc, statFields } from "./proc.js";

/** A command's process, and all that it has started. */
export interface ProcessTree {
  /** Those that are alive. */
  members(): Member[];
  /** Kills them all, and says whether any was still alive. */
  kill(): boolean;
}

export interface Member {
  readonly pid: number;
  /** Resident, with all that it shares. */
  readonly bytes: number;
}

/**
 * Follows a command from now on.
 * @param root The leader of the command's process group.
 * @param marker The name of a variable in its environment, by which children that leave the group are known.
 * @param strangers Processes that are known to be none of its own.
 */
export function followTree(root: number, marker: string, strangers: readonly string[] = []): ProcessTree {
  if (process.platform === "win32") return windowsTree(root);
  const members = process.platform === "linux" ? membersByProc(root, marker, strangers) : membersByPs(root);
  return {
    members,
    kill() {
      // Look first: once a parent is dead, nothing may link its children to it.
      const alive = members();
      for (const pid of [-root, ...alive.map((member) => member.pid)]) {
        try {
          process.kill(pid, "SIGKILL");
        } catch {
          // It has just ended by itself.
        }
      }
      return alive.length > 0;
    },
  };
}

/** Whether these processes hold more than this many bytes. A page that several share is counted once. */
export function holdMoreThan(members: readonly Member[], most: number): boolean {
  if (members.reduce((sum, { bytes }) => sum + bytes, 0) <= most) return false;
  if (process.platform !== "linux" || members.length === 1) return true;
  // The proportional set size is slow to read, and shares shift while processes fork and exit: so late, and twice.
  const kilobytesOf = (pid: number): number =>
    procField(readProc(pid, "smaps_rollup"), "Pss") ?? procField(readProc(pid, "status"), "VmRSS") ?? 0;
  const over = (): boolean => members.reduce((sum, { pid }) => sum + kilobytesOf(pid) * 1024, 0) > most;
  return over() && over();
}

/** Each process is judged once, so that a look costs little more than a listing, however busy the machine is. */
function membersByProc(root: number, marker: string, strangers: readonly string[]): () => Member[] {
  let verdicts = new Map<string, boolean | undefined>(strangers.map((pid) => [pid, false]));
  function judge(pid: string): boolean | undefined {
    const [, parent, , session] = statFields(pid);
    if (Number(pid) === root || Number(session) === root || verdicts.get(parent)) return true;
    // An environment also reads as empty for a moment during exec, so that is no verdict.
    const environment = readProc(pid, "environ");
    return environment ? environment.includes(`${marker}=`) : undefined;
  }
  return () => {
    verdicts = new Map(listProcesses().map((pid) => [pid, verdicts.get(pid)]));
    const members: Member[] = [];
    for (const [pid, verdict] of verdicts) {
      if (verdict === undefined) verdicts.set(pid, judge(pid));
      if (!verdicts.get(pid)) continue;
      // The dead have no resident size.
      const kilobytes = procField(readProc(pid, "status"), "VmRSS");
      if (kilobytes) members.push({ pid: Number(pid), bytes: kilobytes * 1024 });
    }
    return members;
  };
}

/** Without /proc, a child that leaves the group is known only if it was seen while its parent lived. */
function membersByPs(root: number): () => Member[] {
  let members: Member[] = [];
  return () => {
    const { stdout } = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss="]);
    const known = new Set(members.map(({ pid }) => pid));
    members = [];
    for (const row of String(stdout).trim().split("\n")) {
      const [pid, parent, group, kilobytes] = row.trim().split(/\s+/).map(Number);
      if (group !== root && !known.has(pid) && !known.has(parent)) continue;
      known.add(pid);
      if (kilobytes > 0) members.push({ pid, bytes: kilobytes * 1024 });
    }
    return members;
  };
}

function windowsTree(root: number): ProcessTree {
  return {
    members: () => [],
    kill: () => spawnSync("taskkill", ["/pid", String(root), "/t", "/f"], { windowsHide: true }).status === 0,
  };
}
