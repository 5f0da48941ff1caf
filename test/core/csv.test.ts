import { expect, test } from "vitest";
import { csvLine } from "../../src/system/csv.js";

test.each([
  ["a\u001b[2Jb\u0000", "a\\u001b[2Jb\\u0000"],
  ["two\nlines\tand\u202etxt.exe", "two\\nlines\\tand\\u202etxt.exe"],
  ["می\u200cخواهم Søren", "می\u200cخواهم Søren"],
  ["=1+1", "'=1+1"],
  ["a;b", '"a;b"'],
])("the name %j stays text in a spreadsheet", (name, cell) => {
  expect(csvLine([name, -1])).toBe(`${cell},-1\n`);
});
