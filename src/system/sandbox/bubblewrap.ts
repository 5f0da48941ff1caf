import type { ChildProcess } from "node:child_process";
import { randomInt } from "node:crypto";
import { availableParallelism, constants } from "node:os";
import { basename, delimiter, resolve } from "node:path";
import type { Readable } from "node:stream";
import which from "which";
import { realPathOf } from "../files.js";
import { readProc } from "../proc.js";
import { MachineError } from "../user-error.js";
import { type Installation, installationOf } from "./interpreter.js";
import { mountArguments, type Sandbox } from "./mounts.js";

/** Threads count too, and runtimes start some for each core. */
export const MAX_PROCESSES = Math.max(256, 4 * availableParallelism());
const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];
const NAMESPACES = ["ipc", "pid", "net", "uts", "cgroup-try"].map((name) => `--unshare-${name}`);

/** They decide how text is read and printed, and hold nothing private. */
export const keptVariables = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(LANG|LC_[A-Z]+|TZ)$/.test(name)));

const tools = new Map<string, string>();

function tool(name: string, debianPackage: string): string {
  if (process.platform !== "linux")
    throw new MachineError("The sandbox needs Linux.", "Run fogwalk in WSL 2 or a Linux virtual machine.");
  const key = `${name} ${process.env.PATH}`;
  const path = tools.get(key) ?? which.sync(name, { nothrow: true });
  if (path) {
    tools.set(key, path);
    return path;
  }
  throw new MachineError(
    `The sandbox needs ${debianPackage}, and ${name} is not on the PATH.`,
    `Install it, as with \`sudo apt install ${debianPackage}\`.`,
  );
}

/**
 * The kernel exempts root from the limit on processes, even in a user namespace. So root's programs run as a user
 * of their own, who may still open whatever the sandbox shows.
 */
function identity(): { options: string[]; prefix: string[] } {
  const isRoot = process.getuid?.() === 0 && /^\s*0\s+0\s+4294967295$/m.test(readProc("self", "uid_map"));
  if (!isRoot) return { options: ["--unshare-user", "--disable-userns", "--cap-drop", "ALL"], prefix: [] };
  const id = randomInt(2 ** 30, 2 ** 31 - 2 ** 20);
  const capabilities = ["SETUID", "SETGID", "SETPCAP", "DAC_OVERRIDE"].flatMap((name) => ["--cap-add", `CAP_${name}`]);
  return {
    options: ["--cap-drop", "ALL", ...capabilities],
    prefix: [
      tool("setpriv", "util-linux"),
      ...[`--reuid=${id}`, `--regid=${id}`, "--clear-groups", "--securebits=+no_setuid_fixup"],
      ...["--inh-caps", "--ambient-caps"].map((set) => `${set}=-all,+dac_override`),
    ],
  };
}

/** Of a command's program first, then of the others that it is known to start. */
export function installationsFor([name, ...args]: readonly string[], sandbox: Sandbox, cwd = "."): Installation[] {
  const own = [...(sandbox.read ?? []), ...(sandbox.write ?? [])].map(realPathOf);
  const isProgram = (word: string): boolean => which.sync(word, { nothrow: true }) !== null;
  const behindEnv = basename(name) === "env" ? args.filter(isProgram).slice(0, 1) : [];
  const others = [...behindEnv, ...(sandbox.programs ?? []).filter(isProgram)];
  return [name, ...others].map((program) => installationOf(program, resolve(cwd), own));
}

/** The command that runs this one under bubblewrap, and its whole environment. Bubblewrap reports on descriptor 3. */
export function sandboxed(
  command: readonly string[],
  sandbox: Sandbox,
  cwd = ".",
): { command: string[]; env: NodeJS.ProcessEnv } {
  const bubblewrap = tool("bwrap", "bubblewrap");
  const { options, prefix } = identity();
  const limit = [tool("prlimit", "util-linux"), `--nproc=${MAX_PROCESSES}`, "--core=0", "--"];
  const installations = installationsFor(command, sandbox, cwd);
  const installed = [...prefix.slice(0, 1), limit[0], ...installations.flatMap(({ paths }) => paths)];
  const path = new Set([...installations.flatMap(({ binFolders }) => binFolders), ...SYSTEM_PATH]);
  return {
    command: [
      ...[bubblewrap, ...NAMESPACES, ...options, "--hostname", "sandbox", "--json-status-fd", "3"],
      ...mountArguments(sandbox, installed, realPathOf(cwd)),
      ...["--", ...prefix, ...limit, installations[0].program, ...command.slice(1)],
    ],
    env: { ...keptVariables(), PATH: [...path].join(delimiter), HOME: "/tmp", TMPDIR: "/tmp" },
  };
}

export const SANDBOX_CURE =
  "It needs bubblewrap 0.8 or later: Ubuntu 22.04's is too old, and conda-forge's works. It also needs user namespaces, " +
  "which a container must allow (Docker: --privileged), and so must AppArmor on a later Ubuntu. docs/sandbox.md has the steps.";

/** Bubblewrap passes on a death by a signal as a shell does, as this status plus the signal's number. */
const SIGNAL_BASE = 128;

interface Ending {
  readonly status: number | null;
  readonly signal: NodeJS.Signals | null;
}

/** What bubblewrap reports through `--json-status-fd`. */
export class SandboxStatus {
  /** Settles once the report is whole. */
  readonly heard: Promise<unknown>;
  private text = "";

  constructor(bubblewrap: ChildProcess) {
    const report = bubblewrap.stdio[3] as Readable;
    report.on("error", () => {}).on("data", (chunk: Buffer) => (this.text += chunk));
    this.heard = new Promise((resolve) => {
      report.on("close", resolve);
      // Killed early, it may leave a child that holds the pipe.
      bubblewrap.on("exit", (status) => status === null && resolve(undefined));
    });
  }

  /** The id of the sandbox's first process, which is bubblewrap's own. */
  get init(): number {
    return Number(/"child-pid":\s*(\d+)/.exec(this.text)?.[1]);
  }

  /** Whether its first process has ended, which no other outlives. The dead have no size. */
  get isEmpty(): boolean {
    return this.init > 0 && !/^[1-9]/.test(readProc(this.init, "statm"));
  }

  /** How the program ended, given how bubblewrap did. */
  ending(status: number | null, signal: NodeJS.Signals | null): Ending {
    const [name] = Object.entries(constants.signals).find(([, number]) => SIGNAL_BASE + number === status) ?? [];
    return name ? { status: null, signal: name as NodeJS.Signals } : { status, signal };
  }

  /** Bubblewrap reports an exit code only if it got as far as running the program. */
  checkStarted(status: number | null, log: string): void {
    if (status === null || this.text.includes('"exit-code"')) return;
    throw new MachineError(`The sandbox cannot start: ${log.trim().replace(/\.$/, "")}.`, SANDBOX_CURE);
  }
}
