import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import pMap from "p-map";
import type { MatchProgress } from "../../arena/match/run-match.js";
import { counted, quoted } from "../../core/text/text.js";
import { hashOf, hashOfFile } from "../../system/hash.js";
import { packagePath } from "../../system/installation.js";
import { checkMachine } from "../../system/machine.js";
import { checkSandbox } from "../../system/run-to-end.js";
import { hashOfShown } from "../../system/sandbox/shown.js";
import { Throttle } from "../../system/throttle.js";
import { ADVICE, MachineError, UserError } from "../../system/user-error.js";
import type { Assignment } from "./assignment.js";
import { type BuildOptions, checkTools, filesNamedIn, toolsIn } from "./build.js";
import { ClassFolder } from "./class-folder.js";
import { type Download, openDownload, type Submission } from "./download.js";
import { fillGradebook, type Notices } from "./fill-gradebook.js";
import { type Graded, graded, gradeSubmission } from "./grade-submission.js";
import { type Gradebook, readGradebook } from "./gradebook.js";
import { TOOLS } from "./languages.js";
import { type ClassMatch, playMatch } from "./match.js";
import type { Stored } from "./outcome.js";
import { OVERRIDES, type Override, readOverrides, studentsCalled } from "./overrides.js";
import { identityOf, nameAndId } from "./owners.js";
import { feedbackPath, feedbackText, feedbackZip, gradesCsv, type Row, rowOf, zerosCsv } from "./results.js";
import { hashOfSubmission } from "./unpack.js";

const GRADEBOOK = "gradebook.csv";
const SYSTEMS = { moodle: "Moodle's", canvas: "Canvas's" } as const;

export interface ClassRequest extends Omit<BuildOptions, "kind" | "hide"> {
  /** A zip or a folder. */
  readonly download: string;
  readonly out: string;
  readonly assignment: Assignment;
  readonly jobs: number;
  /** The names or ids of students to grade again, though nothing of theirs has changed. */
  readonly again?: readonly string[];
  /** Keep the stored results of programs that ran outside the sandbox, though nothing shows that they still hold. */
  readonly resume?: boolean;
  readonly gradebook?: string;
  /** The gradebook's column to fill. */
  readonly column?: string;
  readonly ignoreNames?: boolean;
  /** Show every failed case in the feedback. */
  readonly verbose?: boolean;
  /** Makes the HTML of the page for staff. */
  page(summary: ClassSummary): string;
}

export interface ClassProgress extends MatchProgress {
  /** One more submission has been graded. */
  graded(row: Row, done: number, total: number): void;
}

export interface ClassSummary {
  readonly title: string;
  /** In order of name. */
  readonly rows: readonly Row[];
  readonly outOf: number;
  readonly match?: ClassMatch;
  readonly notices: Notices;
}

export interface ClassResult extends ClassSummary {
  /** The paths of the files that staff will want. */
  readonly written: readonly string[];
  /** Each file that a person has changed and that is out of date, with the file that has our new version. */
  readonly passedOver: ReadonlyMap<string, string>;
  readonly gradebook?: Gradebook;
}

/** Grades what has no result that still holds. Throws a `UserError` if it cannot finish, and keeps what it has. */
export async function gradeClass(request: ClassRequest, progress: ClassProgress): Promise<ClassResult> {
  const { assignment, out } = request;
  // What is wrong with the request is refused before an hour of building.
  const gradebook = request.gradebook === undefined ? undefined : readGradebook(request.gradebook, request.column);
  const download = await openDownload(request.download, out, gradebook?.participants ?? [], progress.tell);
  let folder: ClassFolder | undefined;
  try {
    const { origin } = download;
    if (gradebook && origin !== "folder" && origin !== gradebook.system)
      throw new UserError(
        `${request.gradebook} is ${SYSTEMS[gradebook.system]}, but the download is ${SYSTEMS[origin]}.`,
      );
    checkTools(request);
    if (request.sandbox) await checkSandbox();
    folder = await ClassFolder.open(out, `${assignment.world.name} ${assignment.kind}`);
    const run = new ClassRun(request, download, folder, progress);
    await run.gradeChanged();
    return await run.writeResults(gradebook);
  } finally {
    folder?.unlock();
    download.close();
  }
}

const { compare } = new Intl.Collator("en", { numeric: true });
const byName = ({ student: a }: Pick<Row, "student">, { student: b }: Pick<Row, "student">): number =>
  compare(a.name, b.name) || compare(a.key, b.key);

class ClassRun {
  private readonly submissions: Submission[];
  /** The students of earlier downloads alone. */
  private readonly absent: Stored[];
  private readonly overrides: Map<string, Override>;
  /** Staff's files, which no student's code may see. */
  private readonly hide: string[];
  /** Those whose mark is replaced by that of other files, which an old download would do too. */
  private readonly replaced: string[] = [];

  constructor(
    private readonly request: ClassRequest,
    { submissions }: Download,
    private readonly folder: ClassFolder,
    private readonly progress: ClassProgress,
  ) {
    const { download, gradebook = [], assignment } = request;
    this.hide = [download, gradebook, assignment.hiddenPaths].flat();
    const known = new Map([...folder.stored.values()].map((stored) => [identityOf(stored.student), stored]));
    this.submissions = submissions.map((submission) => {
      const { key } = (known.get(identityOf(submission.student)) ?? submission).student;
      return { ...submission, student: { ...submission.student, key } };
    });
    this.submissions.sort(byName);
    const keys = new Set(this.submissions.map(({ student }) => student.key));
    const items = new Set(submissions.flatMap((submission) => submission.items));
    // A gradebook may show that a file of an earlier run was another student's.
    for (const { student, items: earlier } of folder.stored.values()) {
      if (keys.has(student.key) || !earlier.some((item) => items.has(item))) continue;
      folder.forget(student);
      folder.withdraw(feedbackPath(student));
    }
    this.absent = [...folder.stored.values()].filter(({ student }) => !keys.has(student.key));
    const students = [...this.submissions, ...this.absent].map(({ student }) => student);
    this.overrides = readOverrides(join(folder.path, OVERRIDES), students, assignment.outOf);
    for (const override of this.overrides.values()) checkTools(override);
  }

  /** How one student's work is built, and a hash of all that staff have chosen for it. */
  private optionsFor({ student }: Pick<Row, "student">): { options: BuildOptions; hash: string } {
    const { assignment, buildTimeout, sandbox, program } = this.request;
    const { build = this.request.build, command = this.request.command } = this.overrides.get(student.key) ?? {};
    const options = { kind: assignment.kind, build, command, program, buildTimeout, sandbox };
    const named = filesNamedIn([build ?? "", ...(command ?? [])]).map(hashOfFile);
    return {
      options: { ...options, hide: [...this.hide, this.folder.path] },
      hash: hashOf([assignment.hash, options, named]),
    };
  }

  async gradeChanged(): Promise<void> {
    const { request, folder, progress, submissions } = this;
    const { sandbox, resume, jobs, assignment } = request;
    const again = (request.again ?? []).flatMap((who) => {
      const found = studentsCalled(
        who,
        submissions.map(({ student }) => student),
      );
      if (found.length === 0)
        throw new UserError(`--again names ${quoted(who)}, which is no name or id in the download.`);
      return found;
    });
    const changed: { submission: Submission; inputs: Stored["inputs"] }[] = [];
    for (const submission of submissions) {
      const { student, items } = submission;
      const { options, hash } = this.optionsFor(submission);
      const inputs = { files: await hashOfSubmission(submission), options: hash, machine: hashOfMachine(options) };
      const stored = folder.stored.get(student.key);
      const isWhole = stored?.outcome.entries.length === 0 || existsSync(folder.keptFor(student));
      const holds = stored && isWhole && hashOf(stored.inputs) === hashOf(inputs) && (sandbox || resume);
      if (!holds || again.includes(student)) changed.push({ submission, inputs });
      else if (hashOf([stored.student, stored.items]) !== hashOf([student, items]))
        folder.save({ ...stored, student, items }, folder.reportOf(student));
    }
    progress.tell(
      `${counted(submissions.length, "submission")}: ${changed.length} to grade, ${submissions.length - changed.length} unchanged.`,
    );
    if (!sandbox && !resume)
      progress.tell("Without the sandbox, each run grades everyone again. To keep what is done, add --resume.");

    const throttle = new Throttle(jobs, ({ reason }) => progress.tell(`${reason} Trying again, with fewer at once.`));
    // With fewer submissions than cores, their cases share the rest.
    const casesAtOnce = Math.max(1, Math.floor(jobs / changed.length));
    const errors: unknown[] = [];
    let done = 0;
    const gradeOne = async ({ submission, inputs }: (typeof changed)[number]): Promise<void> => {
      if (errors.length > 0) return;
      const { student, items } = submission;
      const options = { ...this.optionsFor(submission).options, kept: folder.keptFor(student), jobs: casesAtOnce };
      let result: Graded;
      try {
        result = await throttle.run(() => gradeSubmission(submission, assignment, options));
      } catch (error) {
        // Where a disk fills while one submission has the machine to itself, that one is set aside until the next run.
        if (!(error instanceof MachineError && error.advice === ADVICE.ENOSPC)) throw error;
        checkMachine();
        result = graded(assignment, [{ status: "too-large", message: "It filled the disk on which it was graded." }]);
        inputs = { options: inputs.options };
      }
      const stored = { student, items, inputs, outcome: result.outcome };
      const { inputs: before, outcome: { points } = {} } = folder.stored.get(student.key) ?? {};
      if (before?.files && before.files !== inputs.files && points !== undefined && points !== stored.outcome.points)
        this.replaced.push(`${nameAndId(student)}: ${stored.outcome.points ?? "no mark"}, after ${points}`);
      folder.save(stored, result.report);
      progress.graded(rowOf(stored, this.overrides.get(student.key)), ++done, changed.length);
    };
    await pMap(changed, (one) => gradeOne(one).catch((error) => errors.push(error)), { concurrency: jobs });
    if (errors.length > 0) throw errors[0];
  }

  async writeResults(gradebook: Gradebook | undefined): Promise<ClassResult> {
    const { request, folder, progress, absent } = this;
    const { assignment, jobs, sandbox, resume, verbose } = request;
    const match = await playMatch(assignment, folder, { jobs, sandbox, resume, hide: this.hide }, progress);
    const rows = [...folder.stored.values()]
      .map((stored) => rowOf(stored, this.overrides.get(stored.student.key)))
      .sort(byName);
    const filled = gradebook && fillGradebook(gradebook, rows, request.ignoreNames);
    const notices = {
      ...filled?.notices,
      "Graded anew, since this download has other files for them than the last": this.replaced,
      "Not in this download, so they keep a result from other options or another release": absent
        .filter((stored) => stored.inputs.options !== this.optionsFor(stored).hash)
        .map(({ student }) => nameAndId(student)),
      [`Marked in ${OVERRIDES}, though the work earns more`]: rows
        .filter(({ override, earned = 0, points = 0 }) => override?.mark && earned > points)
        .map(({ student, earned, points }) => `${nameAndId(student)}: ${points} for ${earned}`),
    };
    if (absent.length > 0) progress.tell(`Kept from earlier downloads: ${counted(absent.length, "submission")}.`);
    const { world, outOf, groups } = assignment;
    const summary = { title: `${basename(resolve(request.out))}: ${world.name}`, rows, outOf, match, notices };
    for (const row of rows) {
      const report = folder.reportOf(row.student)[verbose ? "verbose" : "brief"];
      folder.publish(feedbackPath(row.student), feedbackText(row, report, match));
    }
    const written = [
      folder.publish("index.html", request.page(summary)),
      folder.publish("grades.csv", gradesCsv(rows, groups, match)),
      ...(filled ? [folder.publish(GRADEBOOK, filled.bytes)] : []),
      ...(rows.some(({ student }) => student.moodleFolder)
        ? [folder.publish("feedback.zip", await feedbackZip(folder, rows))]
        : []),
    ];
    folder.publish("zeros.csv", zerosCsv(rows));
    const earlier = join(folder.path, GRADEBOOK);
    if (!filled && existsSync(earlier))
      progress.tell(`${earlier} is from an earlier run. Add --gradebook to renew it.`);
    return { ...summary, written, passedOver: folder.passedOver, gradebook };
  }
}

const machines = new Map<string, string | undefined>();

/** Changes with fogwalk itself, and with all that the sandbox shows beside a submission. Outside it, nothing can tell. */
function hashOfMachine({ sandbox, build = "", command = [] }: BuildOptions): string | undefined {
  const programs = [...Object.keys(TOOLS), ...toolsIn(build), ...command.slice(0, 1)];
  // The command's file names each of its parts by a hash of that part.
  const read = [packagePath("dist", "cli.cjs"), packagePath("hosts")];
  const key = programs.join("\n");
  if (sandbox && !machines.has(key)) machines.set(key, hashOfShown(["/bin/sh"], { read, programs }));
  return sandbox ? machines.get(key) : undefined;
}
