import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { walk } from "../../src/system/files.js";
import { Throttle } from "../../src/system/throttle.js";
import { MachineError } from "../../src/system/user-error.js";
import { scratch } from "../support/cli.js";

test("a walk gives the shallowest first, follows no link, and leaves out what is not wanted", () => {
  const root = scratch({ z: "" });
  for (const folder of ["a/b", "skipped/c"]) mkdirSync(join(root, folder), { recursive: true });
  symlinkSync(root, join(root, "loop"), "junction");
  const found = [...walk(root, ({ name }) => name !== "skipped")];
  expect(found.map(({ name, kind }) => `${kind} ${name}`)).toEqual(["folder a", "link loop", "file z", "folder a/b"]);
});

test("tasks that the machine has no room for, and those beside them, run again with fewer at once", async () => {
  const throttle = new Throttle(4);
  let [running, isShort] = [0, false];
  const task = async () => {
    if (running > 0) {
      isShort = true;
      throw new MachineError("No room.", "");
    }
    [running, isShort] = [1, false];
    await setImmediate();
    running = 0;
    return isShort ? "spoilt" : "sound";
  };
  expect(await Promise.all([1, 2, 3].map(() => throttle.run(task)))).toEqual(["sound", "sound", "sound"]);
});

test.for([
  [new MachineError("No room.", ""), 3],
  [new TypeError("A bug."), 1],
])("a task that always throws %s is tried %i times", async ([error, times]) => {
  let tries = 0;
  await expect(new Throttle(1).run(() => Promise.reject(++tries && error))).rejects.toBe(error);
  expect(tries).toBe(times);
});
