// `npm run test:windows` and `npm run test:node24`: test/journey.mjs on a Node other than this one.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { installFromConda, run } from "./tools.js";

const JOURNEY = "test/journey.mjs";

function onNode24(): void {
  const node = resolve("build/node24/bin/node");
  if (!existsSync(node)) installFromConda("build/node24", ["nodejs=24"]);
  run([node, JOURNEY]);
}

function underWine(): void {
  const programs = resolve("build/windows");
  if (!existsSync(resolve(programs, "python.exe")))
    installFromConda(programs, ["--platform", "win-64", "nodejs=22", "python=3.12"]);
  // A Wine prefix links to the root of the disk, so it stays out of the project, where tools would follow that link.
  const prefix = mkdtempSync(join(tmpdir(), "fogwalk-wine-"));
  process.on("exit", () => rmSync(prefix, { recursive: true, force: true, maxRetries: 5 }));
  // Without the overrides, Wine offers to download a .NET runtime and a browser.
  const env = { WINEPREFIX: prefix, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" };
  run(["wine", "winecfg", "-v", "win10"], ".", env);
  // Node cannot use a pipe of Linux's there, so it reads nothing and writes to a file.
  const lines = ["@set PATH=%CD%\\build\\windows;%PATH%", `@node ${JOURNEY} <NUL >build\\journey.log 2>&1`];
  writeFileSync("build/journey.bat", `${lines.join("\r\n")}\r\n`);
  writeFileSync("build/journey.log", "");
  const options = { env: { ...process.env, ...env }, stdio: "ignore" } as const;
  const { status } = spawnSync("wine", ["cmd", "/c", "build\\journey.bat"], options);
  run(["wineserver", "--wait"], ".", env);
  const log = readFileSync("build/journey.log", "utf8");
  console.log(log);
  if (status !== 0 || !/^\W+fail 0\r?$/m.test(log)) process.exit(1);
}

if (process.argv[2] === "node24") onNode24();
else if (process.platform === "win32") run([process.execPath, JOURNEY]);
else underWine();
