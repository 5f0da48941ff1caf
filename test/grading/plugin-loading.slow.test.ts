import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { playSpec } from "../agents/support.js";
import { scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";

/** Plays the plug-in that `programs/unusual-plugin.cpp` makes with this macro defined. */
function play(macro, ...flags) {
  const plugin = join(scratch(), "plugin.so");
  const source = join(import.meta.dirname, "programs", "unusual-plugin.cpp");
  execFileSync(findTool("cpp"), [
    "-std=c++17",
    "-O1",
    "-shared",
    "-fPIC",
    `-D${macro}`,
    ...flags,
    "-o",
    plugin,
    source,
  ]);
  return playSpec(plugin);
}

describe.skipIf(process.platform !== "linux" || !findTool("cpp"))("a vacuum plug-in", () => {
  test.each([["BEHIND_A_POINTER"], ["IN_A_FUNCTION", "-fvisibility=hidden"]])(
    "with a registrar of its own is played: %s",
    async (...build) => {
      expect(await play(...build)).toMatchObject({ outcome: "finished", steps: 2 });
    },
  );

  test("whose own registrar is laid out in another way is told so, and not to add the macro", async () => {
    const { failure } = await play("BEHIND_A_POINTER", "-DFACTORY_FIRST");
    expect(failure).toEqual({ kind: "cannot-start", message: expect.stringContaining("a registrar of its own") });
    expect(failure.message).not.toContain("Add REGISTER_ALGORITHM");
  });

  test.each([
    ["NEEDS_A_VARIABLE", "Limits::rests"],
    ["NEEDS_A_FUNCTION", "Limits::count(int)"],
  ])("that %s of its simulator is told its readable name, and to link its file", async (macro, name) => {
    const { failure } = await play(macro);
    expect(failure.message).toContain(name);
    expect(failure.message).toContain("Link the file that defines it into the plug-in");
  });
});
