import { playBuiltIn } from "../arena/agents/built-in.js";
import { strongestAgent, type World } from "../core/contract/world.js";
import { Referee } from "../core/play/referee.js";
import { listed, quoted } from "../core/text/text.js";
import { UserError } from "../system/user-error.js";
import type { Course, CourseOptions } from "./course.js";
import { mazeCourse } from "./maze/course.js";
import { type PlannedCase, type Policy, plan } from "./plan.js";
import type { Quality } from "./result.js";
import { vacuumCourse } from "./vacuum/course.js";

/** The worlds whose whole program can be graded, by name. */
const COURSES: Readonly<Record<string, (options: CourseOptions) => Course>> = {
  maze: mazeCourse,
  vacuum: vacuumCourse,
};

export interface SuiteOptions extends Policy, Partial<CourseOptions> {}

/** The cases of one assignment, with all the work that is the same for every program. One serves a whole class. */
export class Suite {
  readonly course: Course;
  readonly cases: readonly PlannedCase[];
  /** What no program may see. */
  readonly hiddenPaths: readonly string[];
  private readonly championScores = new Map<unknown, Promise<number>>();

  /** Reads staff's maps, and throws a `UserError` on options that cannot work. */
  constructor(
    readonly world: World,
    readonly options: SuiteOptions,
    warn: (text: string) => void,
  ) {
    if (!COURSES[world.name])
      throw new UserError(`In the ${world.name} there is no whole program to grade, only an agent.`);
    const formats = Object.keys(world.formats);
    const { format = formats[0] } = options;
    if (!formats.includes(format)) {
      throw new UserError(`The ${world.name} has no format ${quoted(format)}. Choose ${listed(formats, "or")}.`);
    }
    this.course = COURSES[world.name]({ ...options, format });
    ({ cases: this.cases, hiddenPaths: this.hiddenPaths } = plan(this.course, options, warn));
  }

  /** The names of the groups that are switched on, in order. */
  get groups(): string[] {
    return [...new Set(this.cases.map(({ group }) => group))];
  }

  /** Sets a score beside the champion's, who plays each map once. No score stands for an agent that failed. */
  async quality(map: unknown, score: number | undefined): Promise<Quality> {
    const { world, championScores } = this;
    const { rules } = this.options;
    if (!championScores.has(map)) {
      const referee = new Referee(world, map, { rules });
      championScores.set(
        map,
        playBuiltIn(world.agents[strongestAgent(world)], referee).then(() => referee.game.score),
      );
    }
    const champion = await (championScores.get(map) as Promise<number>);
    if (score !== undefined) return { score, champion };
    const forfeit = world.start(map, undefined, rules);
    forfeit.fail({ kind: "failed-case", message: "The case was failed." });
    return { score: forfeit.score, champion, forfeit: true };
  }
}
