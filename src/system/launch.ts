import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import crossSpawn from "cross-spawn";
import which from "which";
import { quoted } from "../core/text/text.js";
import { checkThreads, spareFiles } from "./machine.js";
import { sandboxed } from "./sandbox/bubblewrap.js";
import type { Sandbox } from "./sandbox/mounts.js";
import { CannotStart, causeOf, machineErrorOf, UserError } from "./user-error.js";

export interface LaunchOptions {
  readonly cwd?: string;
  /** Variables to add to its environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly sandbox?: Sandbox;
  /** Leaves it in our session, where it can open the terminal. */
  readonly terminal?: boolean;
}

/** The queue's password, and where npm and sudo leave our own command line, with its maps and seed. */
const PRIVATE_VARIABLES = /^(npm_|SUDO_COMMAND$|FOGWALK_REDIS_)/i;

/** Windows runs these only through cmd.exe, for which cross-spawn quotes the arguments. */
function isBatchFile(program: string, cwd = "."): boolean {
  if (process.platform !== "win32") return false;
  return /\.(bat|cmd)$/i.test(
    which.sync(/[/\\]/.test(program) ? resolve(cwd, program) : program, { nothrow: true }) ?? "",
  );
}

/** Starts a command, with no shell, in a session of its own. Throws `CannotStart` or `MachineError`. */
export async function launch(
  command: readonly string[],
  { cwd, env, sandbox, terminal }: LaunchOptions,
): Promise<ChildProcessWithoutNullStreams & { readonly pid: number }> {
  checkThreads();
  try {
    const inherited = Object.entries(process.env).filter(([name]) => !PRIVATE_VARIABLES.test(name));
    const plan = sandbox ? sandboxed(command, sandbox, cwd) : { command, env: Object.fromEntries(inherited) };
    const [program, ...args] = plan.command;
    // Bubblewrap reports on a fourth pipe.
    const pipes = sandbox ? 4 : 3;
    // A spawn opens both ends of these and of one more. If it runs out part way, Node never closes those that it got.
    if (spareFiles() < 2 * (pipes + 1)) throw Object.assign(new Error("too many open files"), { code: "EMFILE" });
    const child = (isBatchFile(program, cwd) ? crossSpawn : spawn)(program, args, {
      cwd: sandbox ? undefined : cwd,
      env: { ...plan.env, ...env },
      stdio: Array(pipes).fill("pipe"),
      // On Windows this would open a console, and take the child out of the job that ends with us.
      detached: process.platform !== "win32" && !terminal,
      windowsHide: true,
    });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    return child as ChildProcessWithoutNullStreams & { pid: number };
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw machineErrorOf(`start ${quoted(command[0], 200)}`, error) ?? new CannotStart(causeOf(error));
  }
}
