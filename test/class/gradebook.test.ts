import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fillGradebook } from "../../src/grading/class/fill-gradebook.js";
import { readGradebook } from "../../src/grading/class/gradebook.js";
import { scratch } from "../support/cli.js";

const mark = (id, points, name = `Étudiant ${id}`) => ({ student: { id, name }, points, outOf: 3 });
function fill(file, marks = [mark("1", 1)], { column, ignoreNames } = {}) {
  const gradebook = readGradebook(join(scratch({ "book.csv": file }), "book.csv"), column);
  const { bytes, notices } = fillGradebook(gradebook, marks, ignoreNames);
  const [onlyInDownload, , strangers, unfilled, replaced] = Object.values(notices);
  return { bytes, text: String(bytes), onlyInDownload, strangers, unfilled, replaced };
}

const moodle = (grade) =>
  "Identifier,Full name,ID number,Year,Grade,Maximum Grade,Last modified (grade),Feedback comments\n" +
  `Participant 1,Étudiant 1,,2,${grade},100,-,"Say ""no"",\nthen go"\nParticipant 2,"Student 2",,2,,100,1/5/26 9:05,\n`;
const canvas = (grade) =>
  "Student,ID,SIS User ID,Section,Ex 1 (71)\n,,,,Manual Posting\n    Points Possible,,,,100.00\n" +
  `Étudiant 1,1,007,A,${grade}\n"Student, Test",2,,A,EX\n`;

describe.each([
  ["Moodle's worksheet", moodle],
  ["Canvas's export", canvas],
])("%s comes back with nothing but the mark changed", (_, book) => {
  it.each([
    ["as it was downloaded", (text) => `\uFEFF${text}`],
    ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["with CR and no last line end", (text) => text.trimEnd().replaceAll("\n", "\r")],
    ["with semicolons", (text) => text.replaceAll(",", ";")],
    ["in a Windows code page", (text) => Buffer.from(text, "latin1")],
    ["as UTF-16 with tabs", (text) => Buffer.from(`\uFEFF${text.replaceAll(",", "\t")}`, "utf16le")],
  ])("%s", (_, save) => {
    expect(fill(save(book(""))).bytes).toEqual(Buffer.from(save(book("33.33"))));
  });

  it("and without the title, totals and empty rows that the site would refuse", () => {
    expect(fill(`Marks,,,\n\n${book("")}Average,,,,50\n,,,\n\n`).text).toBe(book("33.33"));
  });
});

describe("a gradebook", () => {
  it("keeps the cells of those who are excused or have no mark, and names a mark that is replaced", () => {
    const unchanged = fill(canvas("5"), [mark("1", undefined), mark("2", 3, "studenttest")]);
    expect([String(unchanged.bytes), unchanged.unfilled]).toEqual([
      canvas("5"),
      ["Étudiant 1 (1)", "Student, Test (2)"],
    ]);
    expect(fill(canvas("5")).replaced).toEqual(["Étudiant 1 (1): 5"]);
  });

  it.each(["1234.0", '"1,234"', "1 234"])("knows an id that a spreadsheet wrote as %s", (id) => {
    expect(fill(canvas("").replace(",1,", `,${id},`), [mark("1234", 3, "Étudiant 1")]).onlyInDownload).toEqual([]);
  });

  it("is refused where one row has another maximum", () => {
    expect(() => fill(moodle("").replace(",100,1/", ",10,1/"), [])).toThrow(/Row 3 .* "10", not 100/);
  });

  it("gives no mark by a name that fits two rows, or that two entries have", () => {
    const twins = moodle("").replace("Étudiant 1", "Student 2");
    expect(fill(twins, [mark("", 3, "Student 2")]).onlyInDownload).toEqual(["Student 2"]);
    expect(String(fill(moodle(""), [mark("", 3, "Student 2"), mark("", 0, "student_2")]).bytes)).toBe(moodle(""));
  });

  it("leaves a row whose name is wholly another, unless it is told not to", () => {
    const marks = [mark("1", 3, "owls")];
    expect(fill(canvas(""), marks)).toMatchObject({
      text: canvas(""),
      strangers: ["owls (1) is Étudiant 1 in the gradebook"],
    });
    expect(fill(canvas(""), marks, { ignoreNames: true }).text).toBe(canvas("100.00"));
  });

  it.each(["1etudiant", "1tudiant", "Étudiant Renamed", "Participant", ""])("takes %j for the same student", (name) => {
    expect(fill(moodle(""), [mark("1", 3, name)]).text).toBe(moodle("100.00"));
  });

  it.each(["Group,Grade,Maximum Grade", "Groupe,Note,Note maximale"])(
    "gives a team's mark to its members alone: %s",
    (headings) => {
      const book = (owls, rest) =>
        `Identifier,Full name,${headings}\nParticipant 1,Student 1,Owls & Co_2,${owls},9.00\n` +
        `Participant 2,Student 2,Owls & Co_2,${owls},9.00\nParticipant 204,Owls Student,Default group,${rest},9.00\n`;
      expect(fill(book("", ""), [mark("204", 3, "Owls  Co 2")]).text).toBe(book("9.00", ""));
      expect(fill(book("", ""), [mark("", 1, "Default group")]).text).toBe(book("", "3.00"));
    },
  );

  it("takes no column of usernames for teams", () => {
    const book = (grade) =>
      "Identifier,Full name,Username,Grade,Maximum Grade\n" +
      `Participant 1,Student One,student.one,,9.00\nParticipant 2,Student One,student.one2,${grade},9.00\n`;
    expect(fill(book(""), [mark("2", 3, "Student One")]).text).toBe(book("9.00"));
  });

  it("sends Canvas no other assignment, note or total", () => {
    const book =
      "Student,ID,Section,Notes,Ex 0 (70),Ex 1 (71),Current Score\nPoints Possible,,,,5,9,(read only)\nÉtudiant 1,1,A,Ill,4,,80\n";
    expect(fill(book, undefined, { column: "Ex 1" }).text).toBe(
      "Student,ID,Section,Ex 1 (71)\nPoints Possible,,,9\nÉtudiant 1,1,A,3.00\n",
    );
  });

  it.each([
    ['"1,000.00"', "333.33"],
    ['"1.000,00"', '"333,33"'],
    ['"1 000,00"', '"333,33"'],
  ])("in any language may have the maximum %s, and an excused student", (maximum, grade) => {
    const book = (one) =>
      `Kennung,Name,Bewertung,Bestwertung\nTeilnehmer 1,Étudiant 1,${one},${maximum}\nTeilnehmer 2,Étudiant 2,EX,${maximum}\n`;
    expect(fill(book(""), [mark("1", 1), mark("2", 1)]).text).toBe(book(grade));
  });

  it.each([
    ["name,mark\nStudent 1,\n", /neither Moodle's/],
    [moodle("").replace("Maximum Grade", "Scale").replaceAll(",100,", ',"Fail\nPass",'), /on a scale, "Fail, Pass"/],
    ['Kennung,Name,Bewertung,Skala\nTeilnehmer 1,Student 1,Gut,"Schlecht\nGut"\n', /on a scale/],
    [`${canvas("").replace(/ +Points.*\n/, "")}Average,,,,71.50\n`, /no row "Points Possible"/],
    [canvas("").replace("100.00", "0"), /maximum of "Ex 1 \(71\)"/],
    [canvas("").replace("100.00", '"1,000"'), /plain number/],
  ])("is refused where its cells cannot be known: %#", (file, message) => {
    expect(() => fill(file, [])).toThrow(message);
  });
});
