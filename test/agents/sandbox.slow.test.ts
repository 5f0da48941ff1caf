import "./support.js";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runToEnd } from "../../src/system/run-to-end.js";
import { MAX_PROCESSES } from "../../src/system/sandbox/bubblewrap.js";
import { CannotStart, MachineError } from "../../src/system/user-error.js";
import { scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { folderWith } from "./support.js";

const run = (command, sandbox, cwd) => runToEnd(command, { seconds: 100, sandbox, cwd });
const printed = async (script, sandbox, cwd) => String((await run(["sh", "-c", script], sandbox, cwd)).stdout);

function setVariable(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

describe.skipIf(!findTool("bubblewrap"))("the sandbox", () => {
  test("shows what it is given, and the deeper path decides", async () => {
    const files = ["own/a", "own/map", "own/maps/b", "own/maps/open/c", "other/d", "out/e"];
    const cwd = folderWith(Object.fromEntries(files.map((name) => [name, `${name}\n`])));
    const at = (...names) => names.map((name) => join(cwd, name));
    const sandbox = { read: at("own", "own/maps/open"), write: at("out"), hide: at("own/map", "own/maps", "own/none") };
    expect(await printed(`cat ${files.join(" ")}`, sandbox, cwd)).toBe("own/a\nown/maps/open/c\nout/e\n");
    const writes = 'for f in own own/maps out /tmp /usr /dev ""; do touch $f/new-file && echo $f; done';
    expect(await printed(writes, sandbox, cwd)).toBe("out\n/tmp\n");
    expect([join(cwd, "out/new-file"), "/tmp/new-file"].map(existsSync)).toEqual([true, false]);
    expect(await printed("head -c 70000000 /dev/zero > /tmp/big || echo full", {})).toBe("full\n");
  });

  test("hides thousands of files that lie beside the program", async () => {
    const maps = Array.from({ length: 4000 }, (_, index) => `${index}.maze`);
    const cwd = scratch({ bot: "bot\n", ...Object.fromEntries(maps.map((name) => [name, "map"])) });
    expect(await printed("cat *", { read: [cwd], hide: maps.map((name) => join(cwd, name)) }, cwd)).toBe("bot\n");
  });

  test("shows none of the user's variables or processes", async () => {
    setVariable("COURSE_TOKEN", "secret");
    const seen = await printed(`env; cat /proc/*/environ; test -d /proc/${process.pid} && echo secret`, {});
    expect(seen).toContain("HOME=/tmp");
    expect(seen).not.toContain("secret");
  });

  test("cannot reach a loopback port that is open outside", async () => {
    const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const connect = ["bash", "-c", `: < /dev/tcp/127.0.0.1/${server.address().port}`];
    expect([(await run(connect)).status, (await run(connect, {})).status]).toEqual([0, 1]);
  });

  test("limits the number of processes, for root too", async () => {
    const script = `for i in $(seq ${MAX_PROCESSES + 20}); do sleep 100 & echo $i; done`;
    const started = (await printed(script, {})).trim().split("\n").length;
    expect(started).toBeLessThan(MAX_PROCESSES);
    expect(started).toBeGreaterThan(MAX_PROCESSES - 10);
  });

  test.for(["exit 3", "kill -SEGV $$", "sleep 100 &", "true"])("ends as it would outside: %s", async (script) => {
    expect(await run(["sh", "-c", script], {})).toEqual(await run(["sh", "-c", script]));
  });

  test.for(["no-such-program", "./plain", "./crlf"])("cannot start %s, for the same cause as outside", async (name) => {
    const cwd = scratch({ plain: "", crlf: "#!/bin/sh\r\n" });
    chmodSync(join(cwd, "crlf"), 0o755);
    const outside = await run([name], undefined, cwd).catch((error) => error);
    expect(outside).toBeInstanceOf(CannotStart);
    await expect(run([name], { read: [cwd] }, cwd)).rejects.toEqual(outside);
  });

  test("finds an interpreter behind a shim, a venv and a #! line, and shows nothing beside it", async () => {
    const home = folderWith({
      "env/versions/1/bin/lang": "#!/bin/sh\nprefix=$(dirname $(realpath $0))/..; cat $prefix/lib/words $prefix/notes",
      "env/versions/1/lib/words": "hello\n",
      "env/versions/1/conda-meta/history": "",
      "env/versions/1/notes": "private\n",
      "venv/pyvenv.cfg": "",
      "own/bot": "#!/usr/bin/env lang\n",
    });
    const [real, manager, shim, link] = ["env/versions/1/bin/lang", "manager", "env/shims/lang", "venv/bin/lang"].map(
      (name) => join(home, name),
    );
    for (const path of [shim, link]) mkdirSync(dirname(path));
    writeFileSync(manager, `#!/bin/sh\necho ${real}`, { mode: 0o755 });
    writeFileSync(shim, `#!/bin/sh\nexec "${manager}" exec lang "$@"`, { mode: 0o755 });
    symlinkSync(real, link);
    setVariable("PATH", `${dirname(shim)}:${process.env.PATH}`);
    for (const command of [["lang"], [link], ["own/bot"], ["env", "lang"]])
      expect(String((await run(command, { read: [join(home, "own")] }, home)).stdout), command[0]).toBe("hello\n");
  });

  test("does not follow the program's own link to a file of the user's", async () => {
    const cwd = folderWith({ "staff/bin/solution": "#!/bin/sh\necho solved", "own/a": "" });
    symlinkSync(join(cwd, "staff/bin/solution"), join(cwd, "own/bot"));
    expect(await run(["own/bot"], { read: [join(cwd, "own")] }, cwd)).toMatchObject({ status: 127 });
  });

  test("refuses with the advice where bubblewrap is missing or cannot work, and runs nothing", async () => {
    const cwd = folderWith({ bwrap: "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1", log: "" });
    const refusal = () => run(["/bin/sh", "-c", "echo ran > log"], { write: [cwd] }, cwd).catch((error) => error);
    setVariable("PATH", `${cwd}:${process.env.PATH}`);
    expect(await refusal()).toBeInstanceOf(MachineError);
    expect((await refusal()).message).toMatch(/No permissions.*user namespaces/);
    setVariable("PATH", join(cwd, "empty"));
    expect((await refusal()).message).toContain("apt install bubblewrap");
    expect(readFileSync(join(cwd, "log"), "utf8")).toBe("");
  });
});
