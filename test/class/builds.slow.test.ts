import "../agents/support.js";
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { build, stepsFor } from "../../src/grading/class/build.js";
import { clean, topBuildFiles } from "../../src/grading/class/build-files.js";
import { algorithmsAmong } from "../../src/grading/plugins/files.js";
import { scratch } from "../support/cli.js";
import { inside, lacksTools, runClass, source, writeFiles } from "./support.js";

async function built(files) {
  const workspace = realpathSync(scratch());
  const root = join(workspace, "submission");
  mkdirSync(root);
  writeFiles(root, files);
  const { steps } = stepsFor(root, topBuildFiles(clean(root)));
  return build(workspace, root, steps, { buildTimeout: 100, sandbox: true }, []);
}

describe.skipIf(lacksTools)("a build", () => {
  it("has each compiler replaced that CMake is told and the machine lacks, whatever the file's letter case", async () => {
    const lists = [
      "set(CMAKE_CXX_COMPILER g++-0.1)",
      "project(ex1 CXX)",
      'set(CMAKE_CXX_COMPILER "/opt/my tools/g++-0.2" CACHE STRING "" FORCE)',
      "set(CMAKE_CXX_COMPILER /usr/bin/clang++-0.3)",
      "add_executable(ex1 main.cpp)",
    ];
    const { failure, notes } = await built({ "CmakeLists.txt": lists.join("\n"), "main.cpp": "int main() {}" });
    expect(failure).toBeUndefined();
    expect(notes.map(({ text }) => /"(.*)" is not on this machine/.exec(text)?.[1])).toEqual([
      "g++-0.1",
      "/usr/bin/clang++-0.3",
      "/opt/my tools/g++-0.2",
    ]);
  });

  it.each([
    [{ "CMakeLists.txt": "cmake_minimum_required(VERSION 99.0)" }, "CMake 99.0 or higher is required"],
    [{ Makefile: "all:\n\tno-such-tool\n" }, "no-such-tool: command not found"],
  ])("that fails has the cause as its reason: %j", async (files, cause) => {
    expect((await built(files)).failure?.reason).toContain(cause);
  });

  it("may be in parts, with the vacuum's registrar in a library that is no plug-in", () => {
    const folder = scratch();
    const files = Object.fromEntries(["registrar.h", "myrobot.cpp", "idler.cpp"].map((name) => [name, source(name)]));
    const common = "-L../common -lcommon";
    writeFiles(
      folder,
      inside("in/Student 1", {
        ...files,
        "common/Makefile": "all:\n\t$(CXX) -shared -fPIC -DDEFINE_REGISTRAR -x c++ ../registrar.h -o libcommon.so\n",
        "simulator/Makefile": `all:\n\t$(CXX) ../myrobot.cpp ${common} -ldl -Wl,-rpath,../common -o myrobot\n`,
        "algorithms/idler/Makefile":
          "all:\n\t$(CXX) -shared -fPIC ../../idler.cpp -L../../common -lcommon -o Idler.so\n",
      }),
    );
    const run = runClass(folder, ["vacuum", "in"], "--plugins", "--only", "games/one-map");
    expect(run.rows(), run.stderr).toMatchObject([{ status: "graded", points: "1", plugin_rank: "2" }]);
    expect(run.read("match/summary.csv").trim().split("\n")).toHaveLength(3);
    expect(run.read("match/results.jsonl")).not.toContain("failure");
  });
});

it("tells an algorithm from the simulator's library, which names the same classes", () => {
  const folder = scratch({
    "libsimulator.so": "\0_ZN18AlgorithmRegistrar3getEv\0_ZN9Simulator3runER17AbstractAlgorithm\0",
    "mine.so": "\0_ZN18AlgorithmRegistrar3getEv\0_ZTI17AbstractAlgorithm\0",
  });
  expect(algorithmsAmong([join(folder, "libsimulator.so"), join(folder, "mine.so")])).toEqual([
    join(folder, "mine.so"),
  ]);
});
