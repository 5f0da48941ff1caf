import { quoted } from "../../core/text/text.js";
import type { SubmissionProblem } from "./status.js";

/** What `hosts/recipe-shell.sh` and `hosts/compilers.cmake` print. */
const REPLACED = /^fogwalk-replaced (.+) (c\+\+|cc)\n/gm;
const MOST_NOTES = 4;

/** Takes our own lines out of a build's log, and words them for the student. */
export function replacementsIn(log: string): { notes: SubmissionProblem[]; log: string } {
  const texts = [...log.matchAll(REPLACED)].map(
    ([, name, own]) =>
      `The compiler ${quoted(name)} is not on this machine, so it was replaced by the machine's ${own}.`,
  );
  const notes = [...new Set(texts)].slice(0, MOST_NOTES).map((text): SubmissionProblem => ({ status: "graded", text }));
  return { notes, log: log.replace(REPLACED, "") };
}
