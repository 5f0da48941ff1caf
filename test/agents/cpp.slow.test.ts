import "./support.js";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { playSpec } from "./support.js";

describe.skipIf(!findTool("cpp"))("a C++ file", () => {
  test("is compiled again when a header changes", async () => {
    const source = '#include <cstdio>\n#include "plan.h"\nint main() { std::puts(PLAN); }';
    const folder = scratch({ "my bot.cpp": source, "plan.h": '#define PLAN "F"' });
    const path = join(folder, "my bot.cpp");
    expect(await playSpec(path)).toMatchObject({ outcome: "finished", replay: { agent: "my bot" } });
    writeFileSync(join(folder, "plan.h"), '#define PLAN "N"');
    expect(await playSpec(path)).toMatchObject({ failure: { kind: "illegal-move" } });
  });

  test.for([
    ["int main() { return lost; }", /^It does not compile:\n {2}.*bot\.cpp:1:21: error: .*lost.*$/],
    ["int unused;", /^It does not compile:\n/],
  ])("that holds %s loses its games", async ([source, message]) => {
    const { failure } = await playSpec(join(scratch({ "bot.cpp": source }), "bot.cpp"));
    expect(failure).toEqual({ kind: "cannot-start", message: expect.stringMatching(message) });
  });
});
