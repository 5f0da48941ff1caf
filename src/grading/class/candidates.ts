// The programs that a submission may mean. Its files cannot say for sure, so each is tried.
import { join } from "node:path";
import { listed, quoted } from "../../core/text/text.js";
import { hashOfFile } from "../../system/hash.js";
import { type BuildOptions, type Built, build, siteOf } from "./build.js";
import { hasUsualName } from "./languages.js";
import { isFatal, type SubmissionProblem } from "./outcome.js";
import { recipesFor } from "./recipes.js";
import { endsIn, withoutTests } from "./sources.js";

const MOST_NAMED = 5;

export interface Candidate {
  /** The path of the program, or of its main file. */
  readonly name: string;
  build(): Promise<Built>;
}

/** Lists of rivals, each with the usual names first. Ask for the next only if none of them plays. */
export async function* candidatesIn(
  workspace: string,
  root: string,
  options: BuildOptions,
): AsyncGenerator<Candidate[]> {
  const site = siteOf(workspace, root);
  const sorted = (rivals: Candidate[]): Candidate[] =>
    rivals.sort((a, b) => Number(hasUsualName(b.name)) - Number(hasUsualName(a.name)));
  for (const recipes of recipesFor(root, site.files, options)) {
    if (recipes[0].command) {
      yield sorted(recipes.map((recipe) => ({ name: recipe.main ?? "", build: () => build(recipe, site, options) })));
      continue;
    }
    const built = await build(recipes[0], site, options);
    yield sorted(programsOf(root, built, options.program));
    // A build of the student's own that works says which programs there are.
    if (!built.failure && built.programs.length > 0) return;
  }
}

/** Where there is none, the one candidate has no command. */
function programsOf(root: string, built: Built, wanted?: string): Candidate[] {
  const { programs, failure, problems } = built;
  const whole = failure?.status === "build-timeout" ? [] : programs;
  const named = wanted === undefined ? withoutTests(whole) : whole.filter((path) => endsIn(path, wanted));
  // Builds often copy the program to the top.
  const hashes = named.map((path) => (named.length > 1 ? hashOfFile(join(root, path)) : ""));
  const distinct = named.filter((_, index) => hashes.indexOf(hashes[index]) === index);
  if (distinct.length > 0)
    return distinct.map((name) => ({ name, build: async () => ({ ...built, command: [join(root, name)] }) }));
  const others = programs.length > 0 ? `, but ${describeFiles(programs)}` : "";
  const message = `The build made no program${wanted ? ` called ${quoted(wanted)}` : ""}${others}.`;
  const missing = failure || problems.some(isFatal) ? [] : [{ status: "no-program", message } as const];
  return [{ name: "", build: async () => ({ ...built, problems: [...problems, ...missing] }) }];
}

function describeFiles(files: readonly string[]): string {
  const more = files.length - MOST_NAMED;
  return listed([...files.slice(0, MOST_NAMED).map((path) => quoted(path)), ...(more > 0 ? [`${more} more`] : [])]);
}

/** Of the programs that have not been ruled out, the one to grade, where its name tells. */
export function choose(names: readonly string[]): { chosen?: string; problems: SubmissionProblem[] } {
  if (names.length <= 1) return { chosen: names[0], problems: [] };
  const found = `There are several programs: ${describeFiles(names)}.`;
  const [chosen, other] = names.filter(hasUsualName);
  if (!chosen || other)
    return { problems: [{ status: "ambiguous", message: `${found} Nothing says which to grade.` }] };
  return { chosen, problems: [{ status: "guessed", message: `${found} ${quoted(chosen)} was graded, for its name.` }] };
}
