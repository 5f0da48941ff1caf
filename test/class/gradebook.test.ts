import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fillGradebook } from "../../src/grading/class/fill-gradebook.js";
import { readGradebook } from "../../src/grading/class/gradebook.js";
import { scratch } from "../support/cli.js";

const mark = (id, points, name = `Student ${id}`) => ({ student: { id, name }, points });
const fill = (file, marks = [mark("1", 1)], origin = "folder", column = undefined) =>
  fillGradebook(readGradebook(join(scratch({ "book.csv": file }), "book.csv"), origin, column), marks, 3);

const moodle = (grade) =>
  "Identifier,Full name,ID number,Year,Grade,Maximum Grade,Last modified (grade),Feedback comments\n" +
  `Participant 1,Étudiant 1,,2,${grade},100,-,"Say ""no"",\nthen go"\nParticipant 2,"Student 2",,2,,100,1/5/26 9:05,\n`;
const canvas = (grade) =>
  "Student,ID,SIS User ID,Ex 1 (71),Current Score\n,,,Manual Posting,\n    Points Possible,,,100.00,(read only)\n" +
  `Étudiant 1,1,007,${grade},\n"Student, Test",2,,EX,\n`;

describe.each([
  ["Moodle's worksheet", moodle],
  ["Canvas's export", canvas],
])("%s comes back with nothing but the mark changed", (_, book) => {
  it.each([
    ["as it was downloaded", (text) => `\uFEFF${text}`],
    ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["with CR and no last line end", (text) => text.trimEnd().replaceAll("\n", "\r")],
    ["with semicolons", (text) => `sep=;\n${text.replaceAll(",", ";")}`],
    ["in a Windows code page", (text) => Buffer.from(text, "latin1")],
    ["as UTF-16 with tabs", (text) => Buffer.from(`\uFEFF${text.replaceAll(",", "\t")}`, "utf16le")],
    ["with a title and empty rows", (text) => `Marks,,,\n\n${text},,,\n\n`],
  ])("%s", (_, save) => {
    expect(fill(save(book(""))).bytes).toEqual(Buffer.from(save(book("33.33"))));
  });
});

describe("a gradebook", () => {
  it("keeps the cells of those who are excused or have no mark, and names a mark that is replaced", () => {
    const unchanged = fill(canvas("5"), [mark("1", undefined), mark("2", 3)]);
    expect([String(unchanged.bytes), unchanged.unfilled]).toEqual([
      canvas("5"),
      ["Étudiant 1 (1)", "Student, Test (2)"],
    ]);
    expect(fill(canvas("5")).replaced).toEqual(["Étudiant 1 (1): 5"]);
  });

  it.each(["1234.0", '"1,234"', "1 234"])("knows an id that a spreadsheet wrote as %s", (id) => {
    expect(fill(canvas("").replace(",1,", `,${id},`), [mark("1234", 3)]).onlyInDownload).toEqual([]);
  });

  it("is refused where one row has another maximum", () => {
    expect(() => fill(moodle("").replace(",100,1/", ",10,1/"), [], "moodle", "grade")).toThrow(
      /Row 3 .* "10", not 100/,
    );
  });

  it("gives no mark by a name that fits two rows, or that two entries have", () => {
    const twins = moodle("").replace("Étudiant 1", "Student 2");
    expect(fill(twins, [mark("", 3, "Student 2")]).onlyInDownload).toEqual(["Student 2"]);
    expect(String(fill(moodle(""), [mark("", 3, "Student 2"), mark("", 0, "student_2")]).bytes)).toBe(moodle(""));
  });

  it.each([
    ["name,mark\nStudent 1,\n", "folder", /neither Moodle's/],
    [moodle(""), "canvas", /is Moodle's, but the download is Canvas's/],
    [moodle("").replaceAll(",100,", ",Pass or fail,"), "moodle", /--column/],
    [canvas("").replace("100.00", "0"), "canvas", /maximum of "Ex 1 \(71\)"/],
    [canvas("").replace("100.00", '"1,000"'), "canvas", /plain number/],
  ])("is refused where its cells cannot be known: %#", (file, origin, message) => {
    expect(() => fill(file, [], origin)).toThrow(message);
  });
});
