import { decodeText } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import type { MazeProblem } from "../../worlds/maze/format.js";
import { maze } from "../../worlds/maze/index.js";
import type { Case, Course, CourseOptions } from "../course.js";
import { DISPUTED_MAP, PAST_A_LIMIT, STAFF_MAP } from "../plan.js";
import { pluginCourse } from "../plugins/course.js";
import { ARGUMENTS, CONTROL, fixtureOf, GAMES, HEADERS, LAYOUTS, MAZE_ERRORS, PLAY, type Row, RULES } from "./cases.js";
import { isDisputedMaze, judgeDisputedMaze, judgeMaze } from "./judge.js";
import { MATCH } from "./plugin-program.js";

function builtIn([name, about, given]: Row): Case {
  const fixture = typeof given === "string" ? fixtureOf(given) : given;
  return { ...fixture, name, about, judge: (...runs) => judgeMaze(fixture, ...runs) };
}

function game(row: Row<string | Uint8Array>): Case {
  const [name, about, content] = row;
  const parsed = maze.parse(decodeText(Buffer.from(content)));
  return { ...builtIn([name, about, fixtureOf(content)]), measured: parsed.ok ? parsed.map : undefined };
}

function caseOf(name: string, bytes: Uint8Array): Case | string {
  const parsed = maze.parse(decodeText(bytes));
  const problems: readonly MazeProblem[] = parsed.ok ? [] : parsed.problems;
  // A problem with no heading is one of our limits, not one of the rules' errors.
  if (problems.some(({ heading }) => heading === undefined)) return PAST_A_LIMIT;
  if (!isDisputedMaze(bytes)) return game([name, STAFF_MAP, bytes]);
  const fixture = fixtureOf(bytes);
  return {
    ...fixture,
    name,
    about: DISPUTED_MAP,
    judge: (...runs) => judgeDisputedMaze(fixture, parsed.ok, ...runs),
  };
}

export function mazeCourse({ report, rules, pluginProgram }: CourseOptions): Course {
  if (report !== undefined) throw new UserError("The maze has one form of output file. Leave out --report.");
  if (rules?.treasure) throw new UserError("A program plays the treasure that is drawn. Leave out --rule.");
  const course: Course = {
    world: maze,
    arguments: [["{input}"], ["{output}"]],
    measure: "Steps, or twice the limit where unsolved",
    groups: [
      { name: "arguments", cases: ARGUMENTS.map(builtIn) },
      { name: "header", cases: HEADERS.map(builtIn) },
      { name: "maze-errors", cases: MAZE_ERRORS.map(builtIn) },
      { name: "layout", cases: LAYOUTS.map(builtIn) },
      { name: "rules", cases: RULES.map(builtIn) },
      { name: "play", cases: PLAY.map(builtIn) },
      { name: "games", cases: GAMES.map(game) },
    ],
    control: builtIn(CONTROL),
    caseOf,
  };
  return pluginProgram ? pluginCourse(course, MATCH) : course;
}
