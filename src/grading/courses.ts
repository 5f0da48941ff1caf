import type { Course, CourseOptions } from "./course.js";
import { mazeCourse } from "./maze/course.js";
import { vacuumCourse } from "./vacuum/course.js";

/** The worlds whose whole program can be graded, by name. */
export const COURSES: Readonly<Record<string, (options: CourseOptions) => Course>> = {
  maze: mazeCourse,
  vacuum: vacuumCourse,
};
