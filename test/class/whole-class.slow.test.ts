import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openZip, pathOf } from "../../src/grading/class/archive.js";
import {
  inside,
  lacksTools,
  link,
  patched,
  runClass,
  SOURCES,
  tar,
  tarGz,
  withMake,
  writeFiles,
  zip,
} from "./support.js";

const CMAKE = `cmake_minimum_required(VERSION 3.10)
project(ex1 CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY \${CMAKE_BINARY_DIR}/bin)
add_executable(ex1 main.cpp)
`;
const MAC_PROGRAM = Buffer.from("\xcf\xfa\xed\xfe not for this system", "latin1");
const CHATTY = withMake("$(CXX) -DCHATTY main.cpp -o ex1");
/** Stands for a mark that is neither nothing nor everything. */
const SOME = "some";

/** Each student: the name, the file that was handed in, and the status, the points and the reason that are due. */
async function testClass(secret) {
  const whole = await zip(withMake());
  const zeros = gzipSync(Buffer.alloc(2 ** 24));
  const bomb = Buffer.concat([gzipSync(tar({ Makefile: "" })), ...Array(17).fill(zeros)]);
  const litter = { "__MACOSX/ex1/._main.cpp": "junk", "ex1/my work/._main.cpp": "junk", ".DS_Store": "junk" };
  const staleCMake = {
    "CMakeLists.txt": CMAKE,
    "build/CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=/home/student/ex1\n",
    "build/Makefile": "# CMAKE generated file: DO NOT EDIT!\nall:\n",
    "build/bin/ex1": MAC_PROGRAM,
  };
  const staleMake = {
    Makefile: "ex1: main.o\n\t$(CXX) main.o -o ex1\n-include main.d\n",
    "main.d": "main.o: /Library/Developer/stdio.h\n",
    "main.o": MAC_PROGRAM,
    ex1: "#!/bin/sh\necho stale\n",
  };
  const twoPrograms = (one, other) => withMake(`$(CXX) main.cpp -o ${one}\n\t$(CXX) -DCHATTY main.cpp -o ${other}`);
  // biome-ignore format: a table
  return [
    ["Student 1", "ex1.zip", await zip({ ...litter, ...inside("ex1/my work", withMake("$(CXX) *.cpp -o ex1")) }), "graded", 2, /^$/],
    ["Student 1", "ex1.tar.gz", tarGz(CHATTY), "graded", SOME, /^$/],
    ["Étudiant 3: A", "ex1.zip", await zip(inside("ex1", { ...SOURCES, ...staleCMake })), "graded", 2, /^$/],
    ["סטודנט 4", "ex1.zip", await zip({ ...SOURCES, ...staleMake }), "graded", 2, /^$/],
    ["=Student 5", "ex1.zip", await zip(withMake(undefined, "CXX = g++-8.3.0")), "graded", 2, /"g\+\+-8.3.0" is not on this machine/],
    ["Student <b>\x1b6", "ex1.zip", await zip(withMake("cd . && $(AT)/bin/g++ main.cpp -o ex1", "AT = /opt/gcc-8.3.0")), "graded", 2, /replaced/],
    ["Student 7", "ex1.zip", await zip({ "final (2).zip": tarGz(withMake()), "readme.txt": "" }), "graded", 2, /^$/],
    ["Student 8", "ex1.zip", await zip({ ...withMake(), "main.cpp": "#include \"Game2.h\"\n" }), "build-failed", "", /cannot find Game2.h. It failed: "main.cpp:1/],
    ["Student 9", "ex1.zip", await zip({ Makefile: `all:\n\tcat ${secret}/*.maze >&2 && touch ex1` }), "build-failed", "", /failed/],
    ["Student 10", "ex1.zip", await zip({ Makefile: "all:\n\t@echo nothing to do" }), "no-program", "", /no program/],
    ["Student 11", "ex1.zip", await zip(twoPrograms("ex1", "tests")), "guessed", 2, /ex1" was graded/],
    ["Student 12", "ex1.zip", await zip(twoPrograms("one", "two")), "ambiguous", "", /one" and "ex1\/two"/],
    ["Student 13", "ex1.zip", await zip(withMake("$(CXX) main.cpp -o ex1\n\tfalse")), "partly-built", 2, /all the same/],
    ["Student 14", "ex1.zip", whole.subarray(0, 300), "unreadable", "", /"ex1.zip" cannot be unpacked/],
    ["Student 15", "ex1.rar", "Rar!\x1a\x07\x00", "unreadable", "", /not a zip, tar or tar.gz/],
    ["Student 16", "ex1.zip", patched(await zip({ "up/up/Makefile": "" }), "up/up/", "../../"), "unsafe", "", /leads outside/],
    ["Student 17", "ex1.tgz", tarGz({ ...withMake(), maps: link(secret) }), "link-removed", 2, /"ex1\/maps" leads outside/],
    ["Student 18", "ex1.tar.gz", bomb, "too-large", "", /256 MiB/],
    ["Student 19", "essay.pdf", "%PDF", "no-build", "", /no makefile/],
  ].map(([name, file, bytes, status, points, reason], index) => ({ id: `${101 + index}`, name, file, bytes, status, points, reason }));
}

const worksheet = (rows) =>
  `\uFEFFIdentifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"\n${rows
    .map(([id, name, grade = ""]) => `"Participant ${id}","${name}",Submitted,${grade},50.00,"Monday, 1 May, 9:05"\n`)
    .join("")}`;

describe.skipIf(lacksTools)("a class with every trouble, from Moodle's download", () => {
  let folder = "";
  let students = [];
  let run: ReturnType<typeof runClass>;
  let rows = new Map();
  const feedbackOf = (id) =>
    run.read(`feedback/${readdirSync(join(folder, "marks/feedback")).find((name) => name.endsWith(`-${id}.txt`))}`);

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "fogwalk-test-"));
    students = await testClass(join(folder, "exam"));
    const entries = students.map(({ id, name, file, bytes }) => [`${name}_${id}_assignsubmission_file/${file}`, bytes]);
    writeFiles(folder, {
      "download.zip": await zip(Object.fromEntries(entries)),
      "exam/kept-back.maze": "Top secret title\nMaxSteps = 7\nRows = 1\nCols = 5\n#@ $#\n",
      "worksheet.csv": worksheet([...students.slice(1).map(({ id, name }) => [id, name]), [200, "Student 20", "7.50"]]),
    });
    const cases = ["--only", "maze-errors/missing-start", "--maps", "exam", "--only", "exam", "--hide", "exam"];
    run = runClass(folder, "download.zip", "--gradebook", "worksheet.csv", ...cases);
    expect(run.status, run.stderr).toBe(0);
    rows = new Map(run.rows().map((row) => [row.id, row]));
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  it("gives each student a status, a mark and a reason", () => {
    const markOf = ({ points }) => (points === "" ? "" : points >= 1.4 && points < 2 ? SOME : Number(points));
    expect(students.map(({ id }) => [id, rows.get(id).status, markOf(rows.get(id)), rows.get(id).reason])).toEqual(
      students.map(({ id, status, points, reason }) => [id, status, points, expect.stringMatching(reason)]),
    );
    expect(rows.size).toBe(students.length);
  });

  it("writes grades.csv for Excel, with names as text", () => {
    expect(run.read("grades.csv")).toMatch(/^\uFEFFstudent,id,status,points,out_of,maze-errors,exam,plugin_rank,/);
    expect(["103", "104", "105"].map((id) => rows.get(id).student)).toEqual([
      "Étudiant 3: A",
      "סטודנט 4",
      "'=Student 5",
    ]);
  });

  it("fills the worksheet, scaled, and lists who is in only one of the two", () => {
    const scaled = (id) => (rows.get(id).points === "" ? "" : (rows.get(id).points * 25).toFixed(2));
    const due = [...students.slice(1).map(({ id, name }) => [id, name, scaled(id)]), [200, "Student 20", "7.50"]];
    expect(run.read("gradebook.csv")).toBe(worksheet(due));
    expect(run.stdout).toContain("In the download, but not in the gradebook:\n  Student 1 (101)\n");
    expect(run.stdout).toContain("In the gradebook, but not in the download:\n  Student 20 (200)\n");
    expect(run.stdout.trim().split("\n").at(-1)).toContain('tick "Allow updating records');
  });

  it("zips the feedback under the download's names", async () => {
    const archive = await openZip(join(folder, "marks/feedback.zip"));
    const paths = [];
    for await (const entry of archive.eachEntry()) paths.push(pathOf(entry));
    archive.close();
    expect(paths.sort()).toEqual(
      students.map(({ id, name }) => `${name}_${id}_assignsubmission_file/feedback.txt`).sort(),
    );
  });

  it("tells students the compiler's first errors, a replaced compiler, and their causes", () => {
    expect(feedbackOf(108)).toMatch(/main\.cpp:1:\d+: fatal error: .?Game2\.h/);
    expect(feedbackOf(105)).toContain("replaced by the machine's c++");
    expect(feedbackOf(102)).toContain("Welcome");
  });

  it("puts nothing hidden, no other student and no path of ours in feedback", () => {
    for (const { id } of students) {
      const text = feedbackOf(id).replace(/^Feedback for .*/, "");
      expect(text).not.toMatch(/Top secret|kept-back|Student|assignsubmission/);
      if (id !== "109") expect(text).not.toContain(tmpdir());
    }
    expect(feedbackOf(109)).toContain("No such file");
  });

  it("shows staff the spread, the causes and who needs a look, with names as text", () => {
    const page = run.read("index.html");
    expect(page).toContain("10 marks out of 2. Median 2,");
    expect(page).toContain("Student &lt;b>\\u001b6");
    const toLook = page.slice(page.indexOf("To check by hand"), page.indexOf("Also to know"));
    expect(toLook.match(/<code/g)).toHaveLength(students.filter(({ status }) => status !== "graded").length);
    expect(page.slice(page.indexOf("commonest causes"), page.indexOf("Everyone"))).toContain("Student-1-102.txt");
    for (const [, path] of page.matchAll(/href="(.*?)"/g)) expect(existsSync(join(folder, "marks", path))).toBe(true);
  });
});
