// How a submission is to be built and started, as far as its files say.
import { lstatSync } from "node:fs";
import { basename, dirname, join, normalize } from "node:path";
import { type Found, findPrograms, type Instructions, isBeside, JAVA, type Recipe } from "./languages.js";
import { endsIn, isBuildFile, isMakefile, NOT_THE_STUDENTS, narrowed, sourceText, withoutTests } from "./sources.js";

/** The recipes to try, in order. Those in one list start rival programs. */
export function recipesFor(root: string, files: readonly string[], instructions: Instructions): Recipe[][] {
  const { kind, build, command } = instructions;
  const buildFiles = withoutTests(files).filter((file) => isBuildFile(file) && !NOT_THE_STUDENTS.test(file));
  const top = buildFiles.filter((file) => depthOf(file) === depthOf(buildFiles[0]));
  const home = homeOf(files, top, instructions);
  const plain = { lines: [], tools: [], home, command };
  const byFiles = byBuildFiles(root, uncalled(root, buildFiles, kind === "plug-in programs"));
  const own = (build === undefined ? byFiles : [{ lines: [{ folder: home, line: build }] }]).map((way) => [
    { ...plain, ...way },
  ]);
  const found = kind === "plug-in programs" ? [] : findPrograms(root, files, instructions);
  const recipeOf = ({ language, sources, main }: Found): Recipe => ({
    home,
    main,
    ...language.recipe({ root, home, files, sources, main }),
  });
  if (command && own.length > 0) return own;
  if (command) return [[found[0]?.[0].language === JAVA ? { ...recipeOf(found[0][0]), command } : plain]];
  const loose = found.map((rivals) => rivals.map(recipeOf));
  const hasC = files.some((file) => /\.(c|cc|cpp|cxx)$/.test(file));
  if (build !== undefined) return hasC ? own : [...own, ...loose];
  // A makefile beside Java or Python may only run the tests, or call a tool that needs the network.
  const all = hasC ? [...own, ...loose] : [...loose, ...own];
  return all.length > 0 ? all : [[plain]];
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

/** The build files with none above them, and if asked each deeper one that makes a plug-in and may be called by nothing. */
function uncalled(root: string, buildFiles: readonly string[], withPlugins: boolean): string[] {
  return buildFiles.filter((file) => {
    const folder = dirname(file);
    const above = buildFiles.filter((other) => dirname(other) !== folder && isBeside(file, other));
    if (above.length === 0 || !withPlugins) return above.length === 0;
    const text = sourceText(root, file);
    // To run make once more does no harm, but a part of a CMake project cannot be built alone.
    if (isMakefile(file)) return /-shared\b|\.so\b/.test(text);
    const calls = above.flatMap((other) => sourceText(root, other).match(/add_subdirectory\s*\([^)]*/gi) ?? []);
    return (
      /\b(SHARED|MODULE)\b/.test(text) && !calls.some((call) => call.includes(basename(folder)) || /\}$/.test(call))
    );
  });
}

/** An installed package stands in for a download. Without one, all is built that does not need it. */
const LENIENT_CMAKE =
  '"-DCMAKE_CXX_COMPILER_LAUNCHER=$FOGWALK_LENIENT" -DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=ALWAYS -DFETCHCONTENT_FULLY_DISCONNECTED=ON';

/** Where a folder has both, CMake is tried first, and then the makefile. */
function byBuildFiles(root: string, buildFiles: readonly string[]): Pick<Recipe, "lines" | "tools">[] {
  const folders = [...new Set(buildFiles.map(dirname))];
  const preferring = (isWanted: (file: string) => boolean): string[] =>
    folders.map(
      (folder) =>
        narrowed(
          buildFiles.filter((file) => dirname(file) === folder),
          isWanted,
        )[0],
    );
  const [first, second] = [preferring((file) => !isMakefile(file)), preferring(isMakefile)];
  const choices = folders.length === 0 ? [] : `${first}` === `${second}` ? [first] : [first, second];
  return choices.map((chosen) => ({
    lines: chosen.map((file) => ({ folder: dirname(file), line: lineFor(root, file) })),
    tools: chosen.every(isMakefile) ? ["make", "c++"] : ["cmake", "make", "c++"],
  }));
}

function lineFor(root: string, buildFile: string): string {
  // With -k, a broken test does not cost the program.
  if (isMakefile(buildFile)) return `make -k -f ${basename(buildFile)}`;
  const taken = lstatSync(join(root, dirname(buildFile), "build"), { throwIfNoEntry: false })?.isDirectory() === false;
  const build = taken ? "cmake-build" : "build";
  const flags = `-G 'Unix Makefiles' '-DCMAKE_BUILD_RPATH=$ORIGIN' $\{FOGWALK_LENIENT:+${LENIENT_CMAKE}}`;
  // CMake has its compiler replaced by compilers.cmake, so its many recipes are spared the shell that does so.
  const configure = `unset MAKEFLAGS; cmake -S . -B ${build} ${flags}`;
  // Where only a test lacks its library, CMake fails but still writes the makefiles.
  return `${configure}; configured=$?; make -k -C ${build} && exit $configured`;
}
