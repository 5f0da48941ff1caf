import { existsSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import pMap from "p-map";
import type { MatchProgress } from "../../arena/match/run-match.js";
import { counted, quoted } from "../../core/text/text.js";
import { hashOf } from "../../system/hash.js";
import { checkSandbox } from "../../system/sandbox/check.js";
import { MachineError, UserError } from "../../system/user-error.js";
import type { Suite } from "../suite.js";
import { ClassFolder } from "./class-folder.js";
import { type Download, openDownload, type Submission } from "./download.js";
import { writeFeedback, writeFeedbackZip } from "./feedback.js";
import { type Discrepancies, fillGradebook } from "./fill-gradebook.js";
import { settingsFingerprint, submissionFingerprint } from "./fingerprints.js";
import { gradeSubmission, type Settings } from "./grade-submission.js";
import { type Gradebook, readGradebook } from "./gradebook.js";
import { gradesCsv } from "./grades-csv.js";
import { type PluginMatch, playPlugins } from "./plugin-match.js";
import { type Row, rowOf } from "./row.js";

const GRADEBOOK = "gradebook.csv";

export interface ClassRequest {
  /** A zip or a folder. */
  readonly download: string;
  readonly out: string;
  readonly suite: Suite;
  readonly settings: Settings;
  readonly jobs: number;
  /** The names or ids of students to grade again, though nothing of theirs has changed. */
  readonly again?: readonly string[];
  readonly gradebook?: string;
  /** The gradebook's column to fill. */
  readonly column?: string;
  /** Show every failed case in the feedback. */
  readonly verbose?: boolean;
  /** Keep the stored results of programs that ran outside the sandbox, though nothing shows that they still hold. */
  readonly resume?: boolean;
  /** Makes the HTML of the page for staff. */
  page(summary: ClassSummary): string;
}

export interface ClassSummary {
  readonly title: string;
  readonly rows: readonly Row[];
  readonly outOf: number;
  readonly match?: PluginMatch;
  readonly discrepancies?: Discrepancies;
}

export interface ClassProgress extends MatchProgress {
  /** One more submission has been graded. */
  graded(row: Row, done: number, total: number): void;
}

export interface ClassResult extends ClassSummary {
  /** The paths of the files that staff will want. */
  readonly written: readonly string[];
}

/** Grades the submissions that the folder has no result for. Throws a `UserError` if it cannot finish, and keeps what it has. */
export async function gradeClass(request: ClassRequest, progress: ClassProgress): Promise<ClassResult> {
  const download = await openDownload(request.download, request.out, progress.tell);
  let folder: ClassFolder | undefined;
  try {
    // What is wrong with the request is refused before an hour of building.
    const gradebook =
      request.gradebook === undefined ? undefined : readGradebook(request.gradebook, download.origin, request.column);
    const again = (request.again ?? []).flatMap((who) => submissionsOf(who, download));
    if (request.settings.sandbox) await checkSandbox();
    folder = await ClassFolder.open(request.out);
    for (const { student } of again) folder.forget(student);
    const rows = await gradeChanged(download, folder, request, progress);
    return await writeResults(rows, folder, request, gradebook, progress);
  } finally {
    folder?.unlock();
    download.close();
  }
}

const privatePaths = ({ download, gradebook, suite }: ClassRequest): string[] =>
  [download, gradebook ?? [], suite.options.maps ?? []].flat();

function submissionsOf(who: string, { submissions }: Download): Submission[] {
  const found = submissions.filter(({ student }) => [student.name, student.id].includes(who.normalize()));
  if (found.length === 0) throw new UserError(`--again names ${quoted(who)}, which is no student's name or id.`);
  return found;
}

async function gradeChanged(
  { submissions }: Download,
  folder: ClassFolder,
  request: ClassRequest,
  progress: ClassProgress,
): Promise<Row[]> {
  const { suite, settings, jobs } = request;
  const conceal = [...privatePaths(request), request.out];
  const shared = settingsFingerprint(suite, settings);
  const rows = new Array<Row>(submissions.length);
  const changed: { index: number; fingerprint: string }[] = [];
  for (const [index, submission] of submissions.entries()) {
    const fingerprint = hashOf([shared, await submissionFingerprint(submission)]);
    const kept = (settings.sandbox || request.resume) && folder.read(submission.student, fingerprint);
    if (kept) rows[index] = rowOf(submission.student, fingerprint, kept, suite.groups);
    else changed.push({ index, fingerprint });
  }
  const unchanged = submissions.length - changed.length;
  progress.tell(`${counted(submissions.length, "submission")}: ${changed.length} to grade, ${unchanged} unchanged.`);
  if (!settings.sandbox && !request.resume) {
    progress.tell("Without the sandbox, each run grades everyone again. To keep what is done, add --resume.");
  }

  // With fewer submissions than cores, their cases share the rest.
  let casesAtOnce = Math.max(1, Math.floor(jobs / changed.length));
  const errors: unknown[] = [];
  let done = 0;
  async function gradeOne({ index, fingerprint }: (typeof changed)[number]): Promise<void> {
    if (errors.length > 0) return;
    const { student } = submissions[index];
    folder.forget(student);
    const placement = { libraries: folder.librariesOf(student), jobs: casesAtOnce, conceal };
    const outcome = await gradeSubmission(submissions[index], suite, settings, placement);
    // A fault of the machine that one run has met may have spoilt those beside it unseen.
    if (errors.length > 0) return;
    folder.write(student, { fingerprint, outcome });
    rows[index] = rowOf(student, fingerprint, outcome, suite.groups);
    progress.graded(rows[index], ++done, changed.length);
  }
  await pMap(changed, (one) => gradeOne(one).catch((error) => errors.push(error)), { concurrency: jobs });
  const [error] = errors.splice(0);
  if (error === undefined) return rows;
  if (jobs === 1 || !(error instanceof MachineError && error.cure.includes("--jobs"))) throw error;
  progress.tell(`${error.reason} The rest are graded one at a time.`);
  casesAtOnce = 1;
  for (const one of changed) if (!rows[one.index]) await gradeOne(one);
  return rows;
}

async function writeResults(
  rows: readonly Row[],
  folder: ClassFolder,
  request: ClassRequest,
  gradebook: Gradebook | undefined,
  progress: ClassProgress,
): Promise<ClassResult> {
  const { suite, settings, jobs, verbose, download } = request;
  const how = { memory: settings.memory, sandbox: settings.sandbox, jobs, hide: privatePaths(request) };
  const match = await playPlugins(rows, suite, folder, how, progress);
  const outOf = Number(suite.cases.reduce((sum, planned) => sum + planned.outOf, 0).toFixed(4));
  const filled = gradebook && fillGradebook(gradebook, rows, outOf);
  const title = `${basename(resolve(download))}: ${suite.world.name}`;
  const summary = { title, rows, outOf, match, discrepancies: filled };

  const publish = (name: string, content: string | Buffer) =>
    folder.publish(name, (temporary) => writeFileSync(temporary, content));
  writeFeedback(folder, rows, { outOf, match, verbose });
  const written = [
    await publish("index.html", request.page(summary)),
    await publish("grades.csv", gradesCsv(rows, suite.groups, outOf, match)),
    ...(filled ? [await publish(GRADEBOOK, filled.bytes)] : []),
    ...(rows.some(({ student }) => student.moodleFolder) ? [await writeFeedbackZip(folder, rows)] : []),
  ];
  if (gradebook)
    progress.tell(`The gradebook's marks are in ${quoted(gradebook.heading)}, out of ${gradebook.maximum}.`);
  const earlier = join(folder.path, GRADEBOOK);
  if (!filled && existsSync(earlier)) progress.tell(`${earlier} is from an earlier run. Add --gradebook to renew it.`);
  return { ...summary, written };
}
