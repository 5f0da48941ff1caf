import { join } from "node:path";
import { expect, it } from "vitest";
import { overridden, readOverrides } from "../../src/grading/class/overrides.js";
import { scratch } from "../support/cli.js";

const STUDENTS = [
  { key: "a", id: "11", name: "Étudiant One" },
  { key: "b", id: "12", name: "Student" },
  { key: "c", id: "13", name: "Student" },
];
const read = (text) => readOverrides(join(scratch({ "overrides.csv": text }), "overrides.csv"), STUDENTS, 40);

it.each([
  ["student,mark\n11,7.5", 7.5],
  ["Student;Mark;Comment\r\nOne, Etudiant;7,5;Good, but late, again\r\n", 7.5],
  ["student,mark\nÉtudiant One (11),50%", 20],
  ["student,adjustment\n11.0,-10%\n11,+1", 27],
  ["student,adjustment\n11,99", 40],
  ["student,comment\n11,Seen\n\uFEFFstudent,mark,adjustment\n11,0,", 0],
])("%j turns 30 of 40 into %d", (text, mark) => {
  expect(overridden(30, 40, read(text).get("a"))).toBe(mark);
});

it("makes no mark out of an adjustment alone", () => {
  expect(overridden(undefined, 40, read("student,adjustment\n11,5").get("a"))).toBeUndefined();
});

it.each([
  ["11,5", /Row 1 .* must name the columns/],
  ["student,points\n11,5", /Row 2 .* in the column "points"/],
  ["student,comment\n11,Good, but late", /"but late" is in no column/],
  ["student,mark\n14,5", /no submission has the name or id "14"/],
  ["student,mark\nSomeone Else (11),5", /no submission/],
  ["student,mark\nStudent,5", /may be Student \(12\) or Student \(13\)/],
  ["student,mark\n11,85", /not between 0 and 40/],
  ["student,mark\n11,A+", /"A\+" is not clearly a number/],
  ["student,mark\n11,5\n11,6", /Row 3 .* another mark/],
])("%j is refused with its row", (text, message) => {
  expect(() => read(text)).toThrow(message);
});
