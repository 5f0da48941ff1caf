import "../agents/support.js";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { candidatesIn } from "../../src/grading/class/candidates.js";
import { algorithmsAmong } from "../../src/grading/plugins/files.js";
import { scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { FEW_CASES, inside, lacksTools, runClass, SOURCES, source, withMake, writeFiles } from "./support.js";

async function built(files, kind = "programs") {
  const workspace = realpathSync(scratch());
  const root = join(workspace, "submission");
  mkdirSync(root);
  writeFiles(root, files);
  const { value } = await candidatesIn(workspace, root, { kind, buildTimeout: 100, sandbox: true, hide: [] }).next();
  const result = await value[0].build();
  const [program, ...args] = result.command ?? [];
  const statuses = result.problems.map(({ status }) => status);
  return { ...result, root, statuses, printed: () => execFileSync(program, args, { encoding: "utf8" }).trim() };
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
    const { failure, problems } = await built({ "CmakeLists.txt": lists.join("\n"), "main.cpp": "int main() {}" });
    expect(failure).toBeUndefined();
    expect(problems.map(({ message }) => /"(.*)" is not on this machine/.exec(message)?.[1])).toEqual([
      "g++-0.1",
      "/usr/bin/clang++-0.3",
      "/opt/my tools/g++-0.2",
    ]);
  });

  it.each([
    [{ "CMakeLists.txt": "cmake_minimum_required(VERSION 99.0)" }, "needs a later CMake"],
    [{ Makefile: "all:\n\tno-such-tool\n" }, "no-such-tool: command not found"],
  ])("that fails has the cause as its reason: %j", async (files, cause) => {
    expect((await built(files)).failure?.message).toContain(cause);
  });

  it.each([
    [{ "main.cpp": "#include <nolib/json.hpp>\nint main() {}" }],
    [{ "CMakeLists.txt": "project(a NONE)\nfind_package(NoLib REQUIRED)" }],
    [{ Makefile: "all:\n\t$(CXX) -shared -x c++ /dev/null -lnolib_system -o a.so" }],
  ])("that lacks a library has one cause, however it finds out: %j", async (files) => {
    expect((await built(files)).failure?.cause).toBe("The build cannot find nolib.");
  });

  const FROM_ANOTHER_MACHINE = {
    "main.cpp": '#include "Parts/game.h"\n#include <Stdio.h>\nint main() { int unused; printf("%d", seven()); }',
    "parts/Game.h": "int seven();",
    "parts/Seven.cpp": "int seven() { return std::array<int, 1>{7}[0]; }",
    // This one compiles only without the usual headers.
    "clash.cpp": "namespace std {}\nusing namespace std;\nint queue;\nint more() { int unused; return queue; }",
  };
  it.each([
    [
      "Makefile",
      "ex1:\n\tmkdir obj\n\tg++-0.1 -stdlib=libc++ -Wall -Werror -c clash.cpp -o new/clash.o\n\tg++ -Wall -Werror main.cpp parts/seven.cpp -o ex1",
    ],
    [
      "CMakeLists.txt",
      "project(a CXX)\nadd_compile_options(-Wall -Werror)\nadd_executable(ex1 main.cpp clash.cpp parts/Seven.cpp)",
    ],
  ])("by %s is tried again leniently, and edits no source", async (name, text) => {
    const { statuses, failure, printed, root } = await built({ ...FROM_ANOTHER_MACHINE, [name]: text });
    expect([statuses[0], failure, printed()]).toEqual(["lenient", undefined, "7"]);
    for (const [path, source] of Object.entries(FROM_ANOTHER_MACHINE))
      expect(readFileSync(join(root, path), "utf8")).toBe(source);
  });

  it.each([
    ["tests", { statuses: ["lenient"], command: [expect.stringMatching(/ex1$/)] }],
    ["ex1", { failure: { cause: "The build tries to download checks, and has no network." } }],
  ])("goes on without a download that only the tests need: %s", async (user, due) => {
    const lists = [
      "cmake_minimum_required(VERSION 3.14)\nproject(a CXX)\ninclude(FetchContent)",
      "FetchContent_Declare(checks URL file:///nowhere/checks.zip)\nFetchContent_MakeAvailable(checks)",
      `add_executable(ex1 main.cpp)\nadd_executable(tests tests.cpp)\ntarget_link_libraries(${user} Checks::main)`,
    ];
    const files = { "main.cpp": "int main() {}", "tests.cpp": "#include <checks/checks.h>" };
    expect(await built({ ...files, "CMakeLists.txt": lists.join("\n") })).toMatchObject(due);
  });

  it("finds a folder of headers in any letter case", async () => {
    const files = { Makefile: "ex1:\n\tg++ -Iinclude main.cpp -o ex1", "Include/a.h": "int main() {}" };
    expect((await built({ ...files, "main.cpp": '#include "a.h"' })).statuses).toEqual(["lenient"]);
  });

  it("takes in a plug-in's own makefile, which the top one does not call", async () => {
    const files = {
      Makefile: "all:\n\tcp /bin/true match",
      "mine/makefile": "all:\n\tcp /bin/true mine.so",
      "tests/Makefile": "all:\n\tcp /bin/true broken.so",
    };
    expect(await built(files, "plug-in programs")).toMatchObject({ libraries: ["mine/mine.so"], failure: undefined });
  });

  it("needs no build file for loose C++", async () => {
    const { printed } = await built({
      "src/run.cpp": '#include <cstdio>\n#include "seven.h"\nint main() { printf("%d", seven()); }',
      "src/seven.cpp": "int seven() { return 7; }",
      "include/seven.h": "int seven();",
      "tests/all.cpp": "int main() {}",
    });
    expect(printed()).toBe("7");
  });

  it.skipIf(!findTool("java"))(
    "of a Maven project needs no Maven, whatever its makefile and its comments' bytes",
    async () => {
      const { statuses, printed } = await built({
        "work/pom.xml": "<project/>",
        "work/Makefile": "all:\n\tno-such-maven package",
        "work/src/main/java/game/Start.java":
          "package game;\npublic class Start { public static void main(String[] args) { System.out.println(Seven.N + args.length); } }",
        "work/src/main/java/game/Seven.java": Buffer.from(
          "package game; // caf\xe9\nclass Seven { static int N = 7; }",
          "latin1",
        ),
        "work/src/test/java/StartTest.java": "import org.junit.Test;",
      });
      expect([statuses, printed()]).toEqual([["lenient"], "7"]);
    },
  );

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
    // To have a mark at all, it must have played. Its plug-in cleans nothing.
    expect(run.rows(), run.stderr).toMatchObject([{ status: "graded", points: "0", plugin_rank: "2" }]);
    expect(run.read("match/summary.csv").trim().split("\n")).toHaveLength(3);
    expect(run.read("match/results.jsonl")).not.toContain("failure");

    writeFiles(folder, { "marks/match/summary.csv": "Staff's own." });
    runClass(folder, ["vacuum", "in"], "--plugins", "--only", "games/one-map");
    expect(run.read("match/summary.csv")).toBe("Staff's own.");
  });
});

it.skipIf(lacksTools)(
  "of all that a submission may mean, what plays is graded, and any doubt is told",
  () => {
    const TOOL = "int main(int argc, char** argv) { return !argv[0]; }";
    // biome-ignore format: a table
    const students = [
    [{ ...withMake(), "CMakeLists.txt": "cmake_minimum_required(VERSION 99.0)" }, "lenient", "2", /later CMake.*"ex1" was tried next/],
    [{ ...SOURCES, "CMakeLists.txt": "project(a NONE)\nadd_subdirectory(gtest)" }, "lenient", "2", /"main.cpp" was tried next/],
    [{ "game.h": SOURCES["game.h"], "solve.cpp": SOURCES["main.cpp"], "gen.cpp": TOOL, "tests/Makefile": "all:\n\tfalse" }, "graded", "2", /^$/],
    [withMake("$(CXX) main.cpp -o one\n\tcp /bin/true a-tool\n\tcp /bin/false two"), "graded", "2", /^$/],
    [{ ...inside("backup", withMake("$(CXX) -DCHATTY main.cpp -o ex1")), ...inside("work/src", withMake()) }, "ambiguous", "", /"backup\/ex1" and "work\/src\/ex1"/],
    [withMake("$(CXX) main.cpp -o one\n\t$(CXX) -g main.cpp -o two"), "graded", "2", /^$/],
    [{ ...SOURCES, "old/draft.cpp": TOOL, "old/part.cpp": "broken" }, "guessed", "2", /"main.cpp" was graded/],
    [{ Makefile: "all:\n\tfalse", "main.cpp": "broken", "plot.py": "import sys; sys.argv" }, "build-failed", "", /^The build failed[^.]*\.$/],
  ];
    const folder = scratch();
    for (const [index, [files]] of students.entries()) writeFiles(folder, inside(`in/Student ${index}`, files));
    expect(runClass(folder, "in", ...FEW_CASES).rows()).toMatchObject(
      students.map(([, status, points, reason]) => ({ status, points, reason: expect.stringMatching(reason) })),
    );
  },
  300_000,
);

it("tells an algorithm from the simulator's library, which names the same classes", () => {
  const folder = scratch({
    "libsimulator.so": "\0_ZN18AlgorithmRegistrar3getEv\0_ZN9Simulator3runER17AbstractAlgorithm\0",
    "mine.so": "\0_ZN18AlgorithmRegistrar3getEv\0_ZTI17AbstractAlgorithm\0",
  });
  expect(algorithmsAmong([join(folder, "libsimulator.so"), join(folder, "mine.so")])).toEqual([
    join(folder, "mine.so"),
  ]);
});
