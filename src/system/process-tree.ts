import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** A command's process, and all that it has started. */
export interface ProcessTree {
  /** The resident bytes of them all. */
  memory(): number;
  /** Kills them all, and says whether any was still alive. */
  kill(): boolean;
}

interface Member {
  readonly pid: number;
  readonly bytes: number;
}

/**
 * Follows a command from now on.
 * @param root The leader of the command's process group.
 * @param mark The name of a variable in its environment, by which children that leave the group are known.
 * @param strangers Processes that are known to be none of its own.
 */
export function followTree(root: number, mark: string, strangers: readonly string[] = []): ProcessTree {
  if (process.platform === "win32") return windowsTree(root);
  const members = process.platform === "linux" ? membersByProc(root, mark, strangers) : membersByPs(root);
  return {
    memory: () => members().reduce((sum, { bytes }) => sum + bytes, 0),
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

/** The ids of the processes that there are now, on Linux. */
export const listProcesses = (): string[] =>
  process.platform === "linux" ? readdirSync("/proc").filter((name) => /^\d/.test(name)) : [];

/** Empty where the process has gone, or is another user's. */
function readProc(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

/** Each process is judged once, so that a look costs little more than a listing, however busy the machine is. */
function membersByProc(root: number, mark: string, strangers: readonly string[]): () => Member[] {
  let verdicts = new Map<string, boolean | undefined>(strangers.map((pid) => [pid, false]));
  function judge(pid: string): boolean | undefined {
    const stat = readProc(pid, "stat");
    const [, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (Number(session) === root || verdicts.get(parent)) return true;
    // An environment also reads as empty for a moment during exec, so that is no verdict.
    const environment = readProc(pid, "environ");
    return environment ? environment.includes(`${mark}=`) : undefined;
  }
  return () => {
    verdicts = new Map(listProcesses().map((pid) => [pid, verdicts.get(pid)]));
    const members: Member[] = [];
    for (const [pid, verdict] of verdicts) {
      if (verdict === undefined) verdicts.set(pid, judge(pid));
      if (!verdicts.get(pid)) continue;
      // The dead have no resident size.
      const kilobytes = /^VmRSS:\s*(\d+)/m.exec(readProc(pid, "status"))?.[1];
      if (kilobytes) members.push({ pid: Number(pid), bytes: Number(kilobytes) * 1024 });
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
    memory: () => 0,
    kill: () => spawnSync("taskkill", ["/pid", String(root), "/t", "/f"], { windowsHide: true }).status === 0,
  };
}
