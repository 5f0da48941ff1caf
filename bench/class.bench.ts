// What `fogwalk class` adds to a class's builds and runs, by CPU time. It needs Linux, bubblewrap, make and Python.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { join as shellLine } from "shlex";
import { Suite } from "../src/grading/suite.js";
import { maze } from "../src/worlds/maze/index.js";
import { figure } from "./measure.js";

const STUDENTS = 100;
const FEW_STUDENTS = 20;
const folder = mkdtempSync(join(tmpdir(), "fogwalk-bench-"));

/** Bubblewrap leaves before its child is reaped, so only a subreaper is told the CPU time of what ran inside. */
const TIMER = `
import ctypes, os, subprocess, sys
PR_SET_CHILD_SUBREAPER = 36
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
command = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
try:
    while True:
        pid, status = os.wait()
        if pid == command.pid and status: sys.exit("the command failed")
except ChildProcessError:
    print(sum(os.times()[2:4]))`;

const cpuSeconds = (cwd: string, ...words: string[]): number =>
  Number(execFileSync("python3", ["-c", TIMER, ...words], { cwd }));

function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

function handIn(download: string, student: number): void {
  const name = `${download}/Student ${student}_${student}_assignsubmission_file`;
  mkdirSync(join(folder, name), { recursive: true });
  execFileSync("tar", ["-czf", join(name, "ex1.tar.gz"), "ex1"], { cwd: folder });
}

function gradeClass(download: string): { seconds: number; megabytes: number } {
  const peak = join(folder, "peak");
  const probe = `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`;
  write("probe.cjs", probe);
  const command = [resolve("dist/cli.cjs"), "class", "maze", download, "--out", `${download}-marks`];
  const seconds = cpuSeconds(folder, process.execPath, "--require", "./probe.cjs", ...command);
  const marks = readFileSync(join(folder, `${download}-marks/grades.csv`), "utf8");
  if (
    !marks
      .trim()
      .split("\n")
      .slice(1)
      .every((row) => row.includes(",graded,"))
  )
    throw new Error(marks);
  return { seconds, megabytes: Number(readFileSync(peak, "utf8")) / 1024 };
}

/** One student's build and cases, by a shell and nothing else. */
function bareSeconds(): number {
  const { cases, course } = new Suite(maze, {}, console.error);
  const lines = [course.control, ...cases.map(({ test }) => test)].map(({ files, input, output }, index) => {
    mkdirSync(join(folder, `bare/${index}`), { recursive: true });
    for (const [path, content] of Object.entries(files)) write(`bare/${index}/${path}`, content);
    return `cd ${index}; ${shellLine(["../ex1", ...[input ?? [], output ?? []].flat()])}; cd ..`;
  });
  cpSync(join(folder, "ex1"), join(folder, "bare"), { recursive: true });
  return cpuSeconds(join(folder, "bare"), "sh", "-c", ["make || exit", ...lines].join("\n"));
}

/** A build of a course's size: six sources that use the standard library, optimised. */
function courseBuildSeconds(): number {
  const sources = [1, 2, 3, 4, 5, 6].map((number) => `part${number}.cpp`);
  for (const name of sources) write(`course/${name}`, readFileSync("starters/maze/agent.cpp"));
  return cpuSeconds(join(folder, "course"), "c++", "-std=c++17", "-O2", "-c", ...sources);
}

cpSync("test/class/sources", join(folder, "ex1"), { recursive: true });
write("ex1/Makefile", "ex1: main.cpp\n\t$(CXX) main.cpp -o ex1\n");
for (let student = 1; student <= STUDENTS; student++) handIn("all", student);
for (let student = 1; student <= FEW_STUDENTS; student++) handIn("few", student);

const [bare, course] = [bareSeconds(), courseBuildSeconds()];
const all = gradeClass("all");
const ours = all.seconds / STUDENTS - bare;
figure("CPU seconds of a tiny submission's build and runs", bare);
figure("CPU seconds of a build of six C++ sources", course);
figure(`CPU seconds that we add to each of ${STUDENTS} submissions, with the sandbox`, ours);
figure("what we add / the tiny build and runs", ours / bare, { atMost: 0.2 });
figure("what we add / the build of six sources", ours / course, { atMost: 0.2 });
figure(`megabytes for ${STUDENTS} submissions`, all.megabytes);
handIn("all", STUDENTS + 1);
figure("CPU of a run for one late submission / the first run's", gradeClass("all").seconds / all.seconds);
figure(`memory for ${STUDENTS} submissions / for ${FEW_STUDENTS}`, all.megabytes / gradeClass("few").megabytes, {
  atMost: 1.2,
});
rmSync(folder, { recursive: true });
