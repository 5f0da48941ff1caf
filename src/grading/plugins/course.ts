import { posix } from "node:path";
import { decodeText } from "../../core/text/text.js";
import type { Case, Course, Group } from "../course.js";
import { DISPUTED_MAP } from "../plan.js";
import { type Convention, FOLDERS, type GivenMap } from "./convention.js";
import { judgeErrorFiles, judgeGames, judgeSummaryOnly } from "./judge.js";

/** Bad inputs sort before and between the good ones, so that a program which stops at one is seen to. */
const FAULTY = "0faulty.so";
const BAD_PLUGIN = { files: { [`${FOLDERS.plugins}/${FAULTY}`]: "This is not a shared library.\n" } };
const NOTES = {
  files: { [`${FOLDERS.input}/notes.md`]: "Not a map.\n", [`${FOLDERS.plugins}/notes.md`]: "Not a plug-in.\n" },
};

/** Turns the course of a program that plays one map into that of one which plays every plug-in on every map. */
export function pluginCourse(single: Course, convention: Convention): Course {
  const { world } = single;
  function mapOf(name: string, content: string | Uint8Array, disputed = false): GivenMap {
    const text = decodeText(Buffer.from(content));
    const parsed = world.parse(text);
    return { name, content, text, disputed, map: parsed.ok ? parsed.map : undefined };
  }
  const own = (name: string, kind: keyof Convention["maps"]): GivenMap =>
    mapOf(name, convention.maps[kind].replace(/^.*/, `The ${kind} one`));
  const [attic, broken, cellar, garden, vault] = [
    own("attic", "small"),
    own("broken", "bad"),
    own("cellar", "medium"),
    own("garden", "large"),
    own("vault", "unwinnable"),
  ];

  /** @param maps An easy one first. */
  function caseOf(name: string, about: string, maps: readonly GivenMap[], more: Partial<Case> = {}): Case {
    const { input = FOLDERS.input } = more;
    const files = maps.map((map) => [posix.join(input, map.name + convention.extension), map.content]);
    const judge: Case["judge"] = (execution) => judgeGames(convention, maps, execution);
    return { ...FOLDERS, name, about, judge, ...more, files: { ...Object.fromEntries(files), ...more.files } };
  }

  function withErrorFile(bad: string, test: Case): Case {
    const judge: Case["judge"] = async (execution) =>
      judgeErrorFiles(convention, bad, await test.judge(execution), execution);
    return { ...test, judge };
  }

  const two = [attic, cellar];
  const games: Group = {
    name: "games",
    cases: [
      caseOf("one-map", "Each plug-in plays the map, and the summary agrees with the games' files.", [attic]),
      caseOf("several-maps", "Each plug-in plays each map.", [attic, cellar, garden]),
      caseOf("unwinnable-map", "A game that is not won has its file and its place in the summary.", [attic, vault]),
      caseOf("other-files", "Files that are neither maps nor plug-ins are passed over.", two, NOTES),
      caseOf("absolute-paths", "The folders' paths may be absolute.", [attic], { absolute: true }),
    ],
  };
  const badFiles: Group = {
    name: "bad-files",
    cases: [
      caseOf("bad-map", "A bad map does not keep the others from being played.", [attic, broken, cellar]),
      caseOf("bad-plugin", "A bad plug-in does not keep the others from playing.", two, BAD_PLUGIN),
      caseOf("bad-map-and-plugin", "Both are passed over in one run.", [attic, broken, cellar], BAD_PLUGIN),
    ],
  };
  const requirements: Group = {
    name: "requirements",
    cases: [
      withErrorFile(
        broken.name + convention.extension,
        caseOf("map-error-file", "A bad map gets an .error file.", [attic, broken]),
      ),
      withErrorFile(FAULTY, caseOf("plugin-error-file", "A bad plug-in gets an .error file.", [attic], BAD_PLUGIN)),
      caseOf("one-thread", "With -num_threads=1, all games are played.", two, { flags: ["-num_threads=1"] }),
      caseOf("any-order", "The arguments may come in any order.", two, { flags: ["-num_threads=3"], reversed: true }),
      caseOf("summary-only", "-summary_only leaves out the games' files.", two, {
        flags: ["-summary_only"],
        judge: (...runs) => judgeSummaryOnly(convention, two, ...runs),
      }),
      caseOf("no-map-path", "Without their path, the maps are in the working folder.", two, { input: "" }),
      caseOf("no-plugin-path", "Without their path, the plug-ins are in the working folder.", two, { plugins: "" }),
    ],
  };

  return {
    world,
    measure: single.measure,
    arguments: convention.arguments,
    control: caseOf("control", "A map that no case has.", [own("attic", "control")]),
    groups: [games, badFiles, ...(convention.hasRequirements ? [requirements] : [])],
    caseOf(name, bytes) {
      const alone = single.caseOf(name, bytes);
      if (typeof alone === "string") return alone;
      // A valid map goes with it, so that a bad one leaves something to judge.
      return caseOf(name, alone.about, [attic, mapOf("staff", bytes, alone.about === DISPUTED_MAP)]);
    },
  };
}
