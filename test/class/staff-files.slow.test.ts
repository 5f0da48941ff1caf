import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, scratch } from "../support/cli.js";
import { FEW_CASES, inside, lacksTools, runClass, withMake, writeFiles } from "./support.js";

const worksheet = (...grades) =>
  `Identifier,Full name,Grade,Maximum Grade\n${grades.map((grade, at) => `Participant 10${at + 1},Student ${at + 1},${grade},50.00\n`).join("")}`;
const handIn = (download, number, files) =>
  inside(`${download}/Student ${number}_10${number}_assignsubmission_file`, files);
const graded = ({ stderr }) =>
  [...stderr.matchAll(/^\d+\/\d+ Student (\d)/gm)].map(([, number]) => Number(number)).sort();

describe.skipIf(lacksTools)("what staff type", () => {
  it("decides the marks from overrides.csv, and outlasts every run", () => {
    const folder = scratch({ "book.csv": worksheet("", "", "", "") });
    const needsLibrary = { "main.cpp": "#include <nolib/a.h>\nint main() {}" };
    writeFiles(folder, {
      ...handIn("all", 1, withMake()),
      ...handIn("all", 2, { ...withMake("false"), "also.cpp": "broken" }),
      ...handIn("all", 3, needsLibrary),
      ...handIn("late", 4, needsLibrary),
    });
    const run = (download) => runClass(folder, download, "--gradebook", "book.csv", ...FEW_CASES);
    const { read } = run("all");
    expect(read("gradebook.csv")).toBe(worksheet("50.00", "", "", ""));

    const overrides = `student,adjustment,comment,build\n101,-25%,A day late.,\nStudent 2,,,c++ main.cpp -o ex1\n`;
    const zeros = read("zeros.csv").replace(/Student 2.*\n/, "");
    const typed = { "overrides.csv": overrides + zeros, "feedback/appeal-notes.txt": "Ask again." };
    writeFiles(join(folder, "marks"), typed);
    expect(graded(run("all"))).toEqual([2]);
    expect(read("gradebook.csv")).toBe(worksheet("37.50", "50.00", "0.00", ""));
    expect(read("feedback/Student-1-101.txt")).toContain(
      "1.5 of 2. Staff changed the mark from 2.\n\nFrom staff: A day late.",
    );

    const edited = { "gradebook.csv": worksheet("40", "", "", ""), "feedback/Student-2-102.txt": "Come and see me." };
    writeFiles(join(folder, "marks"), edited);
    const late = run("late");
    expect(graded(late)).toEqual([4]);
    expect(late.stdout).toContain("2 students: The build cannot find nolib.");
    expect(read("feedback.zip")).toContain("Come and see me.");
    // Nothing of ours has changed since those edits, so there is no second version yet.
    expect(readdirSync(join(folder, "marks"), { recursive: true }).join()).not.toContain(".new.");

    appendFileSync(join(folder, "marks/overrides.csv"), "104,1\n");
    expect(run("late").stdout).toContain("the new version is marks/gradebook.new.csv");
    expect(read("gradebook.new.csv")).toBe(worksheet("37.50", "50.00", "0.00", "25.00"));
    typed["overrides.csv"] += "104,1\n";
    for (const [name, text] of Object.entries({ ...typed, ...edited })) expect(read(name)).toBe(text);

    rmSync(join(folder, "marks/gradebook.csv"));
    run("late");
    expect(["gradebook.csv", "gradebook.new.csv"].map((name) => existsSync(join(folder, "marks", name)))).toEqual([
      true,
      false,
    ]);
    writeFiles(folder, handIn("late", 1, needsLibrary));
    expect(run("late").stdout).toContain("other files for them than the last:\n  Student 1 (101): no mark, after 2\n");
    expect(runClass(folder, ["vacuum", "late"]).stderr).toContain("holds the marks of maze programs");
  });

  // Users hold folders like this. If the test fails, mend the code: never the fixture.
  it("in a class folder of release 1.0.0 stays, with every mark", () => {
    const folder = scratch({ "book.csv": worksheet("", "", "", "", "", "").replace("Student 2", "Étudiant 2") });
    const [fixture, marks] = [join(ROOT, "test/fixtures/v2/class"), join(folder, "marks")];
    cpSync(fixture, marks, { recursive: true });
    const original = (name) => readFileSync(join(fixture, name), "utf8");
    // Git keeps no times. The store was the last thing written, and one file has been edited since.
    utimesSync(join(marks, ".fogwalk-class"), new Date(), new Date(Date.now() + 1000));
    appendFileSync(join(marks, "gradebook.csv"), "typed");
    utimesSync(join(marks, "gradebook.csv"), new Date(), new Date(Date.now() + 2000));
    writeFiles(folder, handIn("late", 6, withMake()));

    const { read, rows } = runClass(folder, "late", "--gradebook", "book.csv", ...FEW_CASES);
    expect(rows().map(({ student, id, status, points, rules }) => [student, id, status, points, rules].join())).toEqual(
      [
        "Étudiant 2,102,graded,1.75,0.9",
        "Student 1,101,graded,2,1",
        "Student 3,103,build-failed,0,",
        "Student 4,104,no-build,,",
        "Student 5,,graded,2,1",
        "Student 6,106,graded,2,1",
      ],
    );
    expect(
      read("gradebook.new.csv")
        .match(/[\d.]*(?=,50.00\n)/g)
        .filter(Boolean),
    ).toEqual(["50.00", "43.75", "0.00", "50.00", "50.00"]);
    expect(read("gradebook.csv")).toBe(`${original("gradebook.csv")}typed`);
    expect(read("release-1/grades.csv")).toBe(original("grades.csv"));
    for (const name of readdirSync(join(fixture, "feedback")))
      expect(read(`feedback/${name}`)).toBe(original(`feedback/${name}`));
  });
});
