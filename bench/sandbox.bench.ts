// What --sandbox adds to a match of short Python games.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { quote } from "shlex";
import { fastest, figure } from "./measure.js";

const GAMES = 100;
const cwd = mkdtempSync(join(tmpdir(), "fogwalk-bench-"));
const fogwalk = (...args: string[]): unknown =>
  execFileSync(process.execPath, [resolve("dist/cli.cjs"), ...args], { cwd, stdio: "pipe" });

try {
  // The interpreter itself: the sandbox skips a shim such as pyenv's, which would flatter it.
  const python = String(execFileSync("python3", ["-c", "import sys; print(sys.executable)"])).trim();
  fogwalk("init", "maze", "python", "agent");
  fogwalk("generate", "maze", "--count", String(GAMES), "--size", "6", "--seed", "1", "--out", "maps");
  let runs = 0;
  const match = (flags: string[]) => () =>
    fogwalk("match", "maps", "--agent", `${quote(python)} agent/agent.py`, "--out", `out-${runs++}`, ...flags);
  const [open, sandboxed] = fastest([[], ["--sandbox"]].map(match));
  figure(`${GAMES} short Python games: seconds`, open / 1000);
  figure("The same in the sandbox: times as long", sandboxed / open, { atMost: 1.5 });
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
