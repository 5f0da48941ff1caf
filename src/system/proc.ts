// Linux's /proc, as proc(5) describes it. Elsewhere everything reads as empty.
import { readdirSync, readFileSync } from "node:fs";

/** Empty where the process has gone, or is another user's. */
export function readProc(...path: (string | number)[]): string {
  try {
    return readFileSync(`/proc/${path.join("/")}`, "latin1");
  } catch {
    return "";
  }
}

export function listProc(...path: (string | number)[]): string[] {
  try {
    return readdirSync(`/proc/${path.join("/")}`);
  } catch {
    return [];
  }
}

export const listProcesses = (): string[] => listProc().filter((name) => /^\d/.test(name));

/** The first number on the line that starts with this name. */
export function procField(text: string, name: string): number | undefined {
  const digits = new RegExp(`^${name}:?\\s+(\\d+)`, "m").exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The fields of `stat` from the state on. The name before them may hold anything. */
export function statFields(...path: (string | number)[]): string[] {
  const stat = readProc(...path, "stat");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}
