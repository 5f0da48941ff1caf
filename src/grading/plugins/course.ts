import { decodeText, linesOf } from "../../core/text/text.js";
import type { Case, Course } from "../course.js";
import { DISPUTED_MAP } from "../plan.js";
import { type Convention, FOLDERS } from "./convention.js";
import type { GivenMap } from "./judge.js";
import { judgeGames } from "./judge.js";

/** Bad inputs sort before and between the good ones, so that a program which stops at one is seen to. */
const BAD_PLUGIN = { [`${FOLDERS.plugins}/0faulty.so`]: "This is not a shared library.\n" };
const NOTES = { [`${FOLDERS.input}/notes.md`]: "Not a map.\n", [`${FOLDERS.plugins}/notes.md`]: "Not a plug-in.\n" };

/** Turns the course of a program that plays one map into that of one which plays every plug-in on every map. */
export function pluginCourse(single: Course, convention: Convention): Course {
  const { world } = single;
  function mapOf(name: string, content: string | Uint8Array, open = false): GivenMap {
    const text = decodeText(Buffer.from(content));
    const parsed = world.parse(text);
    return { name, content, open, title: linesOf(text).next().value ?? "", map: parsed.ok ? parsed.map : undefined };
  }
  const own = (name: string, kind: keyof Convention["maps"]): GivenMap =>
    mapOf(name, convention.maps[kind].replace(/^.*/, `The ${kind} one`));
  const [attic, broken, cellar, garden] = [
    own("attic", "small"),
    own("broken", "bad"),
    own("cellar", "medium"),
    own("garden", "large"),
  ];

  function caseOf(name: string, about: string, maps: readonly GivenMap[], more: Partial<Case> = {}): Case {
    const files = maps.map((map) => [`${FOLDERS.input}/${map.name}${convention.extension}`, map.content]);
    const judge: Case["judge"] = (execution) => judgeGames(convention, maps, execution);
    return { ...FOLDERS, ...more, name, about, judge, files: { ...Object.fromEntries(files), ...more.files } };
  }

  return {
    world,
    measure: single.measure,
    arguments: convention.arguments,
    control: caseOf("control", "A map that no case has.", [own("attic", "control")]),
    groups: [
      {
        name: "games",
        cases: [
          caseOf("one-map", "Each plug-in plays the map, and the summary agrees with the games' files.", [attic]),
          caseOf("several-maps", "Each plug-in plays each map.", [attic, cellar, garden]),
          caseOf("unwinnable-map", "A game that is not won has its file and its place in the summary.", [
            attic,
            own("vault", "unwinnable"),
          ]),
          caseOf("other-files", "Files that are neither maps nor plug-ins are passed over.", [attic, cellar], {
            files: NOTES,
          }),
          caseOf("absolute-paths", "The folders' paths may be absolute.", [cellar], { absolute: true }),
        ],
      },
      {
        name: "bad-files",
        cases: [
          caseOf("bad-map", "A bad map does not keep the others from being played.", [attic, broken, cellar]),
          caseOf("bad-plugin", "A bad plug-in does not keep the others from playing.", [attic, cellar], {
            files: BAD_PLUGIN,
          }),
          caseOf("bad-map-and-plugin", "Both are passed over in one run.", [attic, broken, cellar], {
            files: BAD_PLUGIN,
          }),
        ],
      },
    ],
    caseOf(name, bytes) {
      const alone = single.caseOf(name, bytes);
      if (typeof alone === "string") return alone;
      // A valid map goes with it, so that a bad one leaves something to judge.
      return caseOf(name, alone.about, [attic, mapOf("staff", bytes, alone.about === DISPUTED_MAP)]);
    },
  };
}
