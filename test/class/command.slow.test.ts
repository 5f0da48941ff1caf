import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import which from "which";
import { BIN, fogwalk, scratch } from "../support/cli.js";
import {
  FEW_CASES,
  inside,
  lacksTools,
  runClass,
  SOURCES,
  source,
  tarGz,
  withMake,
  writeFiles,
  zip,
} from "./support.js";

const BROKEN = { ...withMake(), "main.cpp": "broken" };
const marks = (run) => run.rows().map(({ student, status, points }) => [student, status, points]);

function classOf(files) {
  const folder = scratch();
  writeFiles(folder, files);
  return folder;
}

describe.skipIf(lacksTools)("each kind of download", () => {
  it("goes from Canvas's to its export, as a spreadsheet saved it", async () => {
    const book = (text) => Buffer.from(text.replaceAll("\n", "\r\n"), "latin1");
    const folder = classOf({
      "export.csv": book(
        'Student;ID;Section;Ex 0 (70);Ex 1 (71)\n    Points Possible;;;5;12,5\n"1, \xc9tudiant";11;A;3;\n2, Student;12;A;4;\n',
      ),
      "submissions.zip": await zip({
        "1tudiant_LATE_11_902_ex1-1.zip": await zip(withMake()),
        "1tudiant_11_800_ex1.zip": await zip(BROKEN),
        ...Object.fromEntries(Object.entries(BROKEN).map(([name, text], n) => [`2student_12_81${n}_${name}`, text])),
      }),
    });
    const args = ["submissions.zip", "--gradebook", "export.csv", ...FEW_CASES];
    expect(runClass(folder, ...args).stderr).toMatch(/--column .*"Ex 0 \(70\)" or "Ex 1 \(71\)"/);
    const run = runClass(folder, ...args, "--column", "Ex 1");
    expect(run.rows()).toMatchObject([
      { id: "11", status: "guessed", points: "2", late: "late" },
      { id: "12", status: "build-failed", points: "", late: "" },
    ]);
    expect(readFileSync(join(folder, "marks/gradebook.csv"))).toEqual(
      book('Student;ID;Section;Ex 1 (71)\n    Points Possible;;;12,5\n"1, \xc9tudiant";11;A;12,50\n2, Student;12;A;\n'),
    );
    expect(existsSync(join(folder, "marks/feedback.zip"))).toBe(false);
  });

  it("moves a Canvas group's mark to the member that a gradebook shows it to be", () => {
    const book = (mark) => `Student,ID,Ex 1 (71)\nPoints Possible,,10\n"5, Student",5,\n"33, Student",33,${mark}\n`;
    const folder = classOf({ "in/lab_5_33_71_ex1.tgz": tarGz(withMake()), "export.csv": book("") });
    expect(runClass(folder, "in", ...FEW_CASES).stderr).toContain("may hold the ids 5 and 33");
    expect(runClass(folder, "in", "--gradebook", "export.csv", ...FEW_CASES).read("gradebook.csv")).toBe(book("10.00"));
    expect(readdirSync(join(folder, "marks/feedback"))).toEqual(["lab_5-33.txt"]);
  });

  it("goes from Moodle's flat files to a worksheet in French", () => {
    const book = (mark) => `Identifiant,Nom complet,Note,Note maximale\nParticipant7,Étudiant 1,${mark},"20,00"\n`;
    const files = Object.entries(withMake()).map(([name, text]) => [
      `in/Étudiant 1_7_assignsubmission_file_${name}`,
      text,
    ]);
    const folder = classOf({ ...Object.fromEntries(files), "notes.csv": book("") });
    expect(runClass(folder, "in", "--gradebook", "notes.csv", ...FEW_CASES).read("gradebook.csv")).toBe(
      book('"20,00"'),
    );
  });

  it("goes from a folder named by hand to the rows of those names, and stops a build that hangs", () => {
    const book = (one, two) =>
      `Student,ID,Ex 1 (71)\nPoints Possible,,10\n"1, Student",11,${one}\n"2, Student",12,${two}\n`;
    const folder = classOf({
      ...inside("in/Student 1", withMake()),
      "in/Student 2.tar.gz": tarGz(withMake("sleep 1000")),
      "in/export.csv": book("", ""),
    });
    const run = runClass(folder, "in", "--gradebook", "in/export.csv", "--build-timeout", "4", ...FEW_CASES);
    expect(marks(run)).toEqual([
      ["Student 1", "graded", "2"],
      ["Student 2", "build-timeout", ""],
    ]);
    expect(run.read("gradebook.csv")).toBe(book("10.00", ""));
    expect(run.stderr).toContain('"export.csv" is left out');
    expect(existsSync(join(folder, "in/Student 1/ex1"))).toBe(false);
  });
});

describe.skipIf(lacksTools)("staff's own ways", () => {
  it("builds with --build, in the folder of the script, and picks with --program", () => {
    const script = "chmod +x game.h && c++ main.cpp -o one && cp /bin/true two\n";
    const folder = classOf(inside("in/Student 1/work", { ...SOURCES, "build.sh": script, "../notes.txt": "" }));
    const run = runClass(folder, "in", "--build", "sh build.sh", "--program", "one", ...FEW_CASES);
    expect(marks(run)).toEqual([["Student 1", "graded", "2"]]);
  });

  const PLAYS = `const fs = require("fs");
    if (fs.readFileSync(process.argv[2]).includes("Exam")) {
      fs.writeFileSync(process.argv[3], "R\\nR\\n!");
      console.log("Succeeded in 2 steps");
    }`;
  const EXAM = { "exam/a.maze": "Exam\nMaxSteps = 7\nRows = 1\nCols = 5\n#@ $#\n" };

  it("runs a command, which needs no build", async () => {
    const folder = classOf({ ...EXAM, "in/Student 1.zip": await zip({ "ex1/src/run.txt": PLAYS }) });
    const run = runClass(folder, "in", "--maps", "exam", "--only", "exam", "--", process.execPath, "src/run.txt");
    expect(marks(run)).toEqual([["Student 1", "graded", "1"]]);
  });

  it("finds a lone script, and gives no mark to one that lacks a library", () => {
    const folder = classOf({ ...EXAM, "in/one_8_70_main-1.js": PLAYS, "in/two_9_71_main.js": 'require("nolib")' });
    const run = runClass(folder, "in", "--maps", "exam", "--only", "exam");
    expect(marks(run)).toEqual([
      ["one", "graded", "1"],
      ["two", "never-played", ""],
    ]);
    expect(run.stdout).toMatch(/two \(9\): never-played.*nolib/);
  });

  it("keeps a build and a program from staff's files, unless --no-sandbox is given", () => {
    const folder = scratch();
    const [byBuild, byProgram] = [join(folder, "by-build"), join(folder, "by-program")];
    const recipe = `-touch ${byBuild}\n\tprintf '#!/bin/sh\\ntouch ${byProgram}' > ex1 && chmod +x ex1`;
    writeFiles(folder, inside("in/Student 1", withMake(recipe)));
    expect(marks(runClass(folder, "in", ...FEW_CASES))).toEqual([["Student 1", "never-played", ""]]);
    expect([byBuild, byProgram].map(existsSync)).toEqual([false, false]);
    runClass(folder, "in", "--no-sandbox", ...FEW_CASES);
    expect([byBuild, byProgram].map(existsSync)).toEqual([true, true]);
  });

  it("grades the last assignment's program, and plays all plug-ins beside the champion", () => {
    const files = Object.fromEntries(
      ["game.h", "algorithm.h", "match.cpp", "plugin.cpp"].map((name) => [name, source(name)]),
    );
    const plugin =
      "mkdir -p lib\n\t$(CXX) -shared -fPIC moves.cpp -o lib/libmoves.so\n\t$(CXX) -shared -fPIC plugin.cpp -Llib -lmoves -o lib/walker.so";
    const folder = classOf({
      ...inside("in/Student 1", {
        ...files,
        "moves.cpp": "int nextMove(unsigned& state) { return (state = state * 69069 + 1) >> 30; }",
        Makefile: `all:\n\t${plugin}\n\t$(CXX) -rdynamic match.cpp -ldl -o match\n`,
      }),
      ...inside("in/Student 2", {
        ...files,
        "moves.cpp": "int nextMove(unsigned&) { return 9; }",
        Makefile: `all:\n\t${plugin}\n`,
      }),
      ...inside("in/Student 3", BROKEN),
    });
    const run = runClass(folder, "in", "--plugins", "--only", "games/one-map", "--only", "bad-files/bad-map");
    expect(run.rows(), run.stderr).toMatchObject([
      { status: "graded", points: "2", out_of: "2", plugin_rank: "2" },
      { status: "no-program", points: "", plugin_rank: "3" },
      { status: "build-failed", plugin_rank: "" },
    ]);
    expect(run.read("match/summary.csv")).toContain("champion");
    const [, path] = /href="(feedback\/Student-2.*?)"/.exec(run.read("index.html"));
    expect(run.read(path)).toMatch(/walker\.so has rank 3 of 3 .*\n.*\nIt failed a game:/);
  });
});

describe.skipIf(lacksTools)("a second run", () => {
  const MAZE = "Exam\nMaxSteps = 7\nRows = 1\nCols = 5\n#@ $#\n";

  it("grades only what has changed", () => {
    const folder = classOf({
      ...inside("in/Student 1", BROKEN),
      ...inside("in/Student 2", BROKEN),
      "exam/a.maze": MAZE,
    });
    const regraded = (...more) => {
      const { stderr } = runClass(folder, "in", "--maps", "exam", "--only", "exam", ...more);
      return [...stderr.matchAll(/^\d+\/\d+ Student (\d)/gm)]
        .map(([, number]) => number)
        .sort()
        .join("");
    };
    expect([regraded(), regraded("--jobs", "1", "--verbose")]).toEqual(["12", ""]);
    writeFiles(folder, {
      ...inside("in/Student 1", BROKEN),
      ...inside("in/Student 2", withMake()),
      ...inside("in/Student 3", BROKEN),
    });
    expect([regraded(), regraded("--again", "Student 1")]).toEqual(["23", "1"]);
    writeFiles(folder, { "exam/a.maze": MAZE.replace("7", "8") });
    expect([regraded(), regraded("--game-timeout", "9")]).toEqual(["123", "123"]);
  });

  it("grades everyone again outside the sandbox, unless it is told to resume", () => {
    const folder = classOf(inside("in/Student 1", BROKEN));
    const told = (...more) => runClass(folder, "in", "--no-sandbox", ...FEW_CASES, ...more).stderr;
    told();
    expect(told()).toMatch(/1 to grade.*add --resume/s);
    expect(told("--resume")).toContain("0 to grade");
  });

  it("resumes after a kill", async () => {
    const folder = classOf({
      ...inside("in/Student 1", withMake()),
      ...inside("in/Student 2", withMake("sleep 1000")),
    });
    const args = ["class", "maze", "in", "--out", "marks", "--jobs", "1", ...FEW_CASES];
    const child = spawn(process.execPath, [BIN, ...args], { cwd: folder });
    const exited = once(child, "exit");
    for await (const chunk of child.stderr) if (String(chunk).includes("1/2")) break;
    expect(runClass(folder, "in", ...FEW_CASES).stderr).toContain("Another fogwalk class is running");
    child.kill("SIGKILL");
    await exited;
    writeFiles(folder, inside("in/Student 2", BROKEN));
    const run = runClass(folder, "in", ...FEW_CASES);
    expect(run.stderr).toContain("1 to grade, 1 unchanged");
    expect(marks(run)[0]).toEqual(["Student 1", "graded", "2"]);
  });

  it("hears Ctrl-C while the champion plays a long game", async () => {
    const folder = classOf({
      "in/Student 1/a": "",
      "exam/a.maze": "Exam\nMaxSteps = 999999999\nRows = 1\nCols = 6\n#@ #$#\n",
    });
    const program = ["sh", "-c", `grep -q 999999999 "$0" && touch ${folder}/ran`];
    const args = [
      "class",
      "maze",
      "in",
      "--out",
      "marks",
      "--no-sandbox",
      "--maps",
      "exam",
      "--only",
      "exam",
      "--",
      ...program,
    ];
    const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, stdio: "ignore" });
    await vi.waitUntil(() => existsSync(join(folder, "ran")), { timeout: 60_000 });
    await sleep(500);
    child.kill("SIGINT");
    expect((await once(child, "exit"))[0]).toBe(130);
  });

  it("goes on one at a time where file handles run short", () => {
    const files = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => [`in/Student ${number}/Makefile`, "all:\n\tsleep 0.1"]);
    const args = ["class", "maze", "in", "--out", "marks", "--jobs", "8", ...FEW_CASES, "--", "true"];
    const { stdout, stderr } = spawnSync(
      "sh",
      ["-c", 'ulimit -n 40; exec "$@"', "sh", process.execPath, BIN, ...args],
      {
        cwd: classOf(Object.fromEntries(files)),
        encoding: "utf8",
      },
    );
    expect(stderr).toContain("too many open files. Trying again");
    expect(stdout.match(/Student \d: never-played/g)).toHaveLength(8);
  });

  it("goes on past a student who fills the temporary disk", () => {
    const folder = classOf({
      ...inside("in/Student 1", withMake("cat /dev/zero > full")),
      ...inside("in/Student 2", withMake()),
      "small/empty": "",
    });
    const small = join(folder, "small");
    const inSmallDisk = [
      "--dev-bind",
      "/",
      "/",
      "--size",
      `${32 * 2 ** 20}`,
      "--tmpfs",
      small,
      "--setenv",
      "TMPDIR",
      small,
    ];
    const args = ["class", "maze", "in", "--out", "marks", "--no-sandbox", ...FEW_CASES];
    const { stderr } = spawnSync("bwrap", [...inSmallDisk, process.execPath, BIN, ...args], {
      cwd: folder,
      encoding: "utf8",
    });
    expect(stderr).toContain("Student 1: too-large, no mark");
    expect(stderr).toContain("Student 2: graded, 2 points");
  });

  it("stores nothing where the machine lacks a tool", () => {
    const folder = classOf(inside("in/Student 1", withMake()));
    symlinkSync(which.sync("bash"), join(folder, "bash"));
    const args = ["class", "maze", "in", "--out", "marks", "--no-sandbox", ...FEW_CASES];
    const { status, stderr } = fogwalk(args, { cwd: folder, env: { PATH: folder } });
    expect([status, stderr]).toEqual([1, expect.stringContaining("apt install make")]);
    expect(readdirSync(join(folder, "marks"), { recursive: true })).toEqual([".fogwalk-class", ".fogwalk-class/about"]);
  });
});

describe("a request that cannot work", () => {
  const ONE = { "in/Student 1/a": "" };
  it.each([
    [{ "in/notes.txt": "" }, ["in"], /holds no submissions/],
    [{ "in.zip": "PK torn" }, ["in.zip"], /in\.zip is not a whole zip file/],
    [{ ...ONE, "marks/thesis.txt": "" }, ["in"], /marks holds other files/],
    [
      { "in/student1_1_2_a.zip": "", "b.csv": "Id,Name,Grade,Maximum\nParticipant 1,Student 1,,9" },
      ["in", "--gradebook", "b.csv"],
      /download is Canvas's/,
    ],
    [ONE, ["in", "--", "node0", "main.js"], /no program "node0"/],
    [ONE, ["in", "--build", "cd src && CC=cc mvn0 package"], /no program "mvn0"/],
    [{ ...ONE, "marks/overrides.csv": "student,command\nStudent 1,node0 a" }, ["in"], /no program "node0"/],
  ])("is refused with its cause: %j %j", (files, [download, ...args], message) => {
    const { status, stderr } = runClass(classOf(files), download, "--no-sandbox", ...args);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});
