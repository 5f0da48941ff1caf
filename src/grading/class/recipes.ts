// How a submission is to be built and started, as far as its files say.
import { lstatSync } from "node:fs";
import { basename, dirname, join, normalize, parse } from "node:path";
import { listed, quoted } from "../../core/text/text.js";
import { CPP, findProgram, type Instructions, JAVA, type Recipe } from "./languages.js";
import type { SubmissionProblem } from "./outcome.js";
import { CMAKE_LISTS, endsIn, isBuildFile, isMakefile, NOT_THE_STUDENTS, sourceText } from "./sources.js";

/** What courses call the program, and `fogwalk init` a starter. */
const USUAL_NAME = /^(myrobot|match|ex\d|maze|vacuum|main|_*main_*|agent)$/i;
const MOST_NAMED = 5;

export function describeFiles(files: readonly string[]): string {
  const more = files.length - MOST_NAMED;
  return listed([...files.slice(0, MOST_NAMED).map((path) => quoted(path)), ...(more > 0 ? [`${more} more`] : [])]);
}

/** The one of several programs that is to be graded, where its name tells. */
export function choose(programs: readonly string[]): { chosen?: string; problems: SubmissionProblem[] } {
  if (programs.length <= 1) return { chosen: programs[0], problems: [] };
  const found = `There are several programs: ${describeFiles(programs)}.`;
  const [chosen, other] = programs.filter((path) => USUAL_NAME.test(parse(path).name));
  if (!chosen || other)
    return { problems: [{ status: "ambiguous", message: `${found} Nothing says which to grade.` }] };
  return { chosen, problems: [{ status: "guessed", message: `${found} ${quoted(chosen)} was graded, for its name.` }] };
}

/** The recipes to try, in order, until one gives a program. */
export function recipesFor(root: string, files: readonly string[], instructions: Instructions): Recipe[] {
  const { kind, build, command } = instructions;
  const buildFiles = files.filter((file) => isBuildFile(file) && !NOT_THE_STUDENTS.test(file));
  const top = buildFiles.filter((file) => depthOf(file) === depthOf(buildFiles[0]));
  const home = homeOf(files, top, instructions);
  const plain = { lines: [], tools: [], home, command, problems: [] };
  const chosen = kind === "plug-in programs" ? withPluginBuilds(root, buildFiles) : top;
  const own =
    build !== undefined
      ? [{ ...plain, lines: [{ folder: home, line: build }] }]
      : top.length > 0
        ? [{ ...plain, ...byBuildFiles(root, chosen) }]
        : [];
  const found = kind === "plug-in programs" ? undefined : findProgram(root, files, instructions);
  // A makefile beside Java or Python may only run the tests, or call a tool that needs the network.
  if (!found || (own.length > 0 && (command || files.some((file) => CPP.extension.test(file)))))
    return own.length > 0 ? own : [plain];
  if (command && found.language !== JAVA) return [plain];
  const { language, sources, mains } = found;
  const { chosen: main = mains[0], problems } = choose(mains);
  const recipe = { ...plain, ...language.recipe({ root, home, files, sources, main }) };
  return [...own, command ? { ...recipe, command } : { ...recipe, problems }];
}

const depthOf = (path: string): number => path.split("/").length;

/** Where staff's commands run: by the file that they name, or by the build's, or inside the wrapping folders. */
function homeOf(files: readonly string[], buildFiles: readonly string[], { build = "", command = [] }: Instructions) {
  const words = [...build.split(/\s+/), ...command].filter((word) => /^[^/-]/.test(word)).map(normalize);
  const [named] = files.flatMap((file) =>
    words.filter((word) => endsIn(file, word)).map((word) => file.slice(0, -word.length)),
  );
  const inside = buildFiles.length > 0 ? buildFiles : files;
  let folder = dirname(inside[0] ?? "");
  while (folder !== "." && !inside.every((file) => file.startsWith(`${folder}/`))) folder = dirname(folder);
  return named ?? folder;
}

/** The build files with none above them, and each deeper one that makes a library and may be called by nothing. */
function withPluginBuilds(root: string, buildFiles: readonly string[]): string[] {
  return buildFiles.filter((file) => {
    const folder = dirname(file);
    const above = buildFiles.filter((other) => dirname(other) !== folder && `./${file}`.startsWith(prefixOf(other)));
    if (above.length === 0) return true;
    const text = sourceText(root, file);
    // To run make once more does no harm, but a part of a CMake project cannot be built alone.
    if (isMakefile(file)) return /-shared\b|\.so\b/.test(text);
    const isCalled = above.some((other) => sourceText(root, other).includes(basename(folder)));
    return !isCalled && /\b(SHARED|MODULE)\b/.test(text);
  });
}

const prefixOf = (file: string): string => `./${file.slice(0, -basename(file).length)}`;

/** An installed package stands in for a download. Without one, all is built that does not need it. */
const LENIENT_CMAKE =
  '"-DCMAKE_CXX_COMPILER_LAUNCHER=$FOGWALK_LENIENT" -DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=ALWAYS -DFETCHCONTENT_FULLY_DISCONNECTED=ON';

function byBuildFiles(root: string, buildFiles: readonly string[]): Pick<Recipe, "lines" | "tools" | "problems"> {
  const problems: SubmissionProblem[] = [];
  const lines = [...new Set(buildFiles.map(dirname))].map((folder) => {
    const names = buildFiles.filter((file) => dirname(file) === folder).map((file) => basename(file));
    const chosen = names.includes(CMAKE_LISTS) ? CMAKE_LISTS : names[0];
    if (names.length > 1)
      problems.push({ status: "guessed", message: `There are ${describeFiles(names)}. The build used ${chosen}.` });
    // With -k, a broken test does not cost the program.
    if (chosen !== CMAKE_LISTS) return { folder, line: `make -k -f ${chosen}` };
    const taken = lstatSync(join(root, folder, "build"), { throwIfNoEntry: false })?.isDirectory() === false;
    const build = taken ? "cmake-build" : "build";
    const flags = `-G 'Unix Makefiles' '-DCMAKE_BUILD_RPATH=$ORIGIN' $\{FOGWALK_LENIENT:+${LENIENT_CMAKE}}`;
    // CMake has its compiler replaced by compilers.cmake, so its many recipes are spared the shell that does so.
    const configure = `unset MAKEFLAGS; cmake -S . -B ${build} ${flags}`;
    // Where only a test lacks its library, CMake fails but still writes the makefiles.
    return { folder, line: `${configure}; configured=$?; make -k -C ${build} && exit $configured` };
  });
  const usesCMake = buildFiles.some((file) => basename(file) === CMAKE_LISTS);
  return { lines, tools: usesCMake ? ["cmake", "make", "c++"] : ["make", "c++"], problems };
}
