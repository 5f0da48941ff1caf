// overrides.csv, in which staff make their decisions. It is read, and never written.
import { existsSync } from "node:fs";
import { split } from "shlex";
import { listed, messageOf, quoted } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import { isSameName, mayBeSameName, nameAndId, type Student } from "./owners.js";
import { idIn, numberIn, readSheet } from "./sheet.js";

export const OVERRIDES = "overrides.csv";
export const OVERRIDE_COLUMNS = ["student", "mark", "adjustment", "comment", "build", "command"];

/** Points, or a share of the student's maximum. */
interface Amount {
  readonly value: number;
  readonly isShare: boolean;
}

/** All the rows for one student. */
export interface Override {
  mark?: Amount;
  readonly adjustments: Amount[];
  readonly comments: string[];
  build?: string;
  command?: readonly string[];
}

/** By the student's key. Throws a `UserError` at the first row that it cannot be sure of. */
export function readOverrides(path: string, students: readonly Student[], outOf: number): Map<string, Override> {
  const overrides = new Map<string, Override>();
  let headings: string[] | undefined;
  for (const [index, cells] of existsSync(path) ? readSheet(path).rows.entries() : []) {
    const refuse = (why: string): never => {
      throw new UserError(`Row ${index + 1} of ${path}: ${why}`);
    };
    const words = cells.map((cell) => cell.toLowerCase());
    // The headings may come again, as when zeros.csv is added to the end.
    const known = words.filter((word) => OVERRIDE_COLUMNS.includes(word));
    if (known.includes("student") && (!headings || known.length > 1)) headings = words;
    if (headings === words || cells.filter(Boolean).length <= (headings ? 0 : 1)) continue;
    const columns = headings ?? refuse(`the first row must name the columns: ${OVERRIDE_COLUMNS.join(",")}.`);
    const stray = cells.findIndex((cell, at) => cell && !OVERRIDE_COLUMNS.includes(columns[at]));
    if (stray >= 0) {
      const advice = columns[stray]
        ? `The columns are ${listed(OVERRIDE_COLUMNS)}`
        : "Put a text with commas in double quotes";
      refuse(
        `${quoted(cells[stray])} is in ${columns[stray] ? `the column ${quoted(columns[stray])}` : "no column"}. ${advice}.`,
      );
    }
    const [who, mark, adjustment, comment, build, command] = OVERRIDE_COLUMNS.map(
      (name) => cells[columns.indexOf(name)] ?? "",
    );
    const found = studentsCalled(who, students);
    if (found.length === 0) refuse(`no submission has the name or id ${quoted(who)}.`);
    if (found.length > 1) refuse(`${quoted(who)} may be ${listed(found.map(nameAndId), "or")}. Give the id.`);

    function amountIn(cell: string): Amount {
      const isShare = cell.endsWith("%");
      const value = numberIn(cell.replace(/^'|\s*%$/g, "")) / (isShare ? 100 : 1);
      if (Number.isNaN(value))
        refuse(`${quoted(cell)} is not clearly a number. Write points, as in 7.5, or a share, as in 80%.`);
      return { value, isShare };
    }
    const override = overrides.get(found[0].key) ?? { adjustments: [], comments: [] };
    function set<Key extends "mark" | "build" | "command">(key: Key, value: Override[Key]): void {
      if (override[key] && JSON.stringify(override[key]) !== JSON.stringify(value))
        refuse(`an earlier row gives ${quoted(who)} another ${key}.`);
      override[key] = value;
    }
    if (mark) {
      const amount = amountIn(mark);
      if (amount.value < 0 || amount.value > (amount.isShare ? 1 : outOf))
        refuse(`the mark ${mark} is not between 0 and ${outOf}. For a share of the maximum, write it as in 80%.`);
      set("mark", amount);
    }
    if (adjustment) override.adjustments.push(amountIn(adjustment));
    if (comment) override.comments.push(comment);
    if (build) set("build", build);
    if (command) set("command", wordsIn(command, refuse));
    overrides.set(found[0].key, override);
  }
  return overrides;
}

function wordsIn(command: string, refuse: (why: string) => never): string[] {
  try {
    return split(command);
  } catch (error) {
    return refuse(`the command cannot be split into words: ${messageOf(error)}.`);
  }
}

/** By an id, a name, or both as fogwalk prints them. */
export function studentsCalled(typed: string, students: readonly Student[]): Student[] {
  const who = typed.replace(/^'/, "").normalize();
  const [, name = "", id = idIn(who)] = /^(.*)\((\w+)\)$/s.exec(who) ?? [];
  const tests = [
    (student: Student) => student.id !== "" && student.id === id && mayBeSameName(student.name, name),
    (student: Student) => student.name === who,
    (student: Student) => isSameName(who, student.name),
  ];
  return tests.map((test) => students.filter(test)).find(({ length }) => length > 0) ?? [];
}

/** The mark, given what was earned. An adjustment needs a mark to adjust, and stays within 0 and the maximum. */
export function overridden(earned: number | undefined, outOf: number, override?: Override): number | undefined {
  const pointsOf = ({ value, isShare }: Amount): number => (isShare ? value * outOf : value);
  const mark = override?.mark ? pointsOf(override.mark) : earned;
  if (mark === undefined || !override) return mark;
  const adjusted = override.adjustments.reduce((sum, amount) => sum + pointsOf(amount), mark);
  return Number(Math.min(Math.max(adjusted, 0), outOf).toFixed(4));
}
