import { setsKey } from "../../core/text/settings.js";
import { decodeText, linesOf } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import { HOUSE_KEYS, PLAIN_KEYS } from "../../worlds/vacuum/format.js";
import type { House, HouseFormat } from "../../worlds/vacuum/house.js";
import { vacuum } from "../../worlds/vacuum/index.js";
import { ONLY_HOUSE_IS_SHORT } from "../../worlds/vacuum/report.js";
import type { Case, Course, CourseOptions } from "../course.js";
import { DISPUTED_MAP, isDisputed, PAST_A_LIMIT, STAFF_MAP } from "../plan.js";
import { pluginCourse } from "../plugins/course.js";
import { FRACTIONAL_CHARGING, type Row, vacuumCases } from "./cases.js";
import { evidentReport, judgeBadHouse, judgeCharging, judgeReport } from "./judge.js";
import { myRobot } from "./plugin-program.js";

const KEYS = { house: HOUSE_KEYS, plain: PLAIN_KEYS };

/** Whether a plain map is drawn in full and has a wall all round, so that no way of padding it matters. */
function isWalledRectangle({ grid, walls }: House, text: string): boolean {
  const { rows, cols } = grid;
  const inside = (cell: number): boolean => grid.row(cell) % (rows - 1) > 0 && grid.col(cell) % (cols - 1) > 0;
  const drawn = [...linesOf(text)].filter((line) => line.length === cols && line.startsWith("#"));
  return drawn.length >= rows && walls.every((wall, cell) => wall === 1 || inside(cell));
}

function houseOf([name, , content = ""]: Row): House {
  const parsed = vacuum.parse(content);
  if (!parsed.ok) throw new Error(`The built-in house ${name} is not valid.`);
  return parsed.map;
}

export function vacuumCourse(options: CourseOptions): Course {
  const format = options.format as HouseFormat;
  const { rules, report = "full", pluginProgram } = options;
  if (format === "plain" && report === "short") throw new UserError(ONLY_HOUSE_IS_SHORT);
  if (pluginProgram && (format === "plain" || report === "short")) {
    throw new UserError(
      "A program that plays plug-ins reads .house files and writes full reports. Leave out --format and --report.",
    );
  }
  const audit = { rules, report };
  const { control, groups } = vacuumCases(format);
  const input = `input${vacuum.formats[format]}`;

  function builtIn([name, about, content, mustClean]: Row<string | Uint8Array | undefined>, measure = false): Case {
    const fixture = {
      name,
      about,
      files: content === undefined ? {} : { [input]: content },
      input,
      output: "output.txt",
    };
    const parsed = vacuum.parse(decodeText(Buffer.from(content ?? "")));
    if (!parsed.ok) return { ...fixture, judge: judgeBadHouse };
    const measured = measure ? parsed.map : undefined;
    const judge: Case["judge"] = (execution) => judgeReport(parsed.map, execution, audit, mustClean === "all");
    return { ...fixture, measured, easy: mustClean !== undefined, judge };
  }

  function provingCharging(row: Row): Case {
    const [small, whole] = [row, control].map(houseOf);
    const judge: Case["judge"] = (execution, control) =>
      judgeCharging([small, execution], [whole, control ?? execution], audit);
    return { ...builtIn(row), judge };
  }

  function caseOf(name: string, bytes: Uint8Array): Case | string {
    const text = decodeText(bytes);
    const parsed = vacuum.parse(text);
    const other = format === "plain" ? "house" : "plain";
    const isIn = (which: HouseFormat): boolean => KEYS[which].some((key) => setsKey(text, key));
    if (parsed.ok ? parsed.map.format === other : isIn(other) && !isIn(format)) return `it is in the ${other} format`;
    if (parsed.ok && format === "plain" && !isWalledRectangle(parsed.map, text)) {
      return "it is not a walled rectangle, and programs differ in how they pad one that is not";
    }
    if (!parsed.ok && parsed.problems.some(({ pastLimit }) => pastLimit)) return PAST_A_LIMIT;
    const strict = builtIn([name, STAFF_MAP, bytes], true);
    if (!isDisputed(bytes, KEYS[format])) return strict;
    const judge: Case["judge"] = (execution, control) => {
      const refusal = judgeBadHouse(execution, control);
      const played = !parsed.ok && evidentReport(execution) !== undefined;
      return played || refusal.faults.length === 0 ? { ...refusal, faults: [] } : strict.judge(execution, control);
    };
    return { ...strict, about: DISPUTED_MAP, measured: undefined, judge };
  }

  const course: Course = {
    world: vacuum,
    arguments: [["{input}"]],
    measure: "Score",
    groups: Object.entries(groups)
      .map(([name, rows]) => ({
        name,
        cases: rows.map((row) =>
          row[0] === FRACTIONAL_CHARGING ? provingCharging(row) : builtIn(row, name === "games"),
        ),
      }))
      .filter(({ cases }) => cases.length > 0),
    control: builtIn(control),
    caseOf,
  };
  return pluginProgram ? pluginCourse(course, myRobot(audit)) : course;
}
