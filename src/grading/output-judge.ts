import { join } from "node:path";
import type { ReportingWorld } from "../core/contract/audit.js";
import { type Audit, type AuditOptions, type Finding, NO_GAME } from "../core/contract/audit.js";
import { visible } from "../core/text/text.js";
import type { Execution } from "./course.js";
import { withOutputText } from "./output-text.js";
import type { Fault } from "./result.js";
import { describeFinding, falseLine, fileDifference } from "./show.js";
import { faultOf, WHOLE_CASE } from "./verdict.js";

export interface JudgedFile extends Audit {
  readonly faults: readonly Fault[];
  /** Whether its steps can be played as they stand, so that `game` is the game that it tells of. */
  readonly playable: boolean;
}

/**
 * Audits a file that a run made. A finding costs the part `game`, `layout`, or the one named after its figure.
 * @param figures The parts that cannot be judged where the game is false.
 */
export function judgeFile(
  [world, map]: readonly [ReportingWorld, unknown],
  path: string,
  { folder }: Execution,
  figures: readonly string[],
  options: AuditOptions = {},
): JudgedFile {
  const audit = withOutputText(join(folder, path), (text) => world.audit?.(map, text, options)) as Audit;
  const partsOf = ({ kind, part, figure = part, explainedBy }: Finding): readonly string[] => {
    if (kind === NO_GAME.kind) return WHOLE_CASE;
    if (part === "game") return explainedBy ? [part] : [part, ...figures];
    return [part === "figure" ? figure : part];
  };
  const faults = audit.findings.map((finding) => ({
    cause: finding.kind,
    title: finding.title,
    parts: partsOf(finding),
    details: [...describeFinding(path, finding), ...falseLine(finding)],
    ...(finding.explainedBy && { explainedBy: finding.explainedBy }),
  }));
  return { ...audit, faults, playable: audit.findings.every(({ part }) => part !== "game") };
}

const noOutput = faultOf("no-output-file", WHOLE_CASE, "A valid map gets no output file.");
const misnamed = faultOf("output-file-name", ["files"], "The output file has another name than the one asked for.");

/** The fault of a run that did not write the file that it should have. @param instead What it wrote in its place. */
export function notWritten(expected: string, { created }: Execution, instead?: string): Fault {
  const files = fileDifference([expected], created.keys());
  return instead === undefined
    ? noOutput(`The map is valid, but ${expected} was not written.`, ...files)
    : misnamed(`${expected} was not written. ${visible(instead)} is judged in its place.`, ...files);
}

export const playedBadInput = faultOf("bad-input-played", WHOLE_CASE, "A bad map or argument is not refused.");
export const leftOutput = faultOf("output-left", ["files"], "An output file is left behind after an error.");
