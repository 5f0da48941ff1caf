import type { Gradebook, Participant } from "./gradebook.js";
import { isSameName, mayBeSameName, nameAndId, type Student, wordsOf } from "./owners.js";
import { numberIn } from "./sheet.js";

export interface Mark {
  readonly student: Pick<Student, "name" | "id">;
  /** Absent where there is no mark yet. */
  readonly points?: number;
  readonly outOf: number;
}

/** Students that staff should know about, under headings that say why. */
export type Notices = Readonly<Record<string, readonly string[]>>;

/**
 * A copy of the gradebook with the marks, scaled to its maximum.
 * @param ignoreNames Fill an id's row whatever its name.
 */
export function fillGradebook(
  gradebook: Gradebook,
  marks: readonly Mark[],
  ignoreNames = false,
): { bytes: Buffer; notices: Notices } {
  const { sheet, participants, head, columns, column, maximum, decimalMark } = gradebook;
  const { markOf, strangers } = matchRows(gradebook, marks, ignoreNames);
  const values = new Map<number, string>();
  const unfilled: string[] = [];
  const replaced: string[] = [];
  for (const [participant, { points, outOf }] of markOf) {
    const before = sheet.rows[participant.row][column] ?? "";
    // A word, such as EX for excused, is staff's decision.
    if (points === undefined || /\p{L}/u.test(before)) {
      unfilled.push(nameAndId(participant));
      continue;
    }
    const scaled = (outOf === 0 ? 0 : (points / outOf) * maximum).toFixed(2);
    values.set(participant.row, scaled.replace(".", decimalMark));
    if (/\d/.test(before) && numberIn(before) !== Number(scaled)) replaced.push(`${nameAndId(participant)}: ${before}`);
  }
  const rows = [...head, ...participants.map(({ row }) => row)].map((row) =>
    columns.map((at) => {
      const value = at === column ? values.get(row) : undefined;
      return value === undefined ? (sheet.cells[row][at] ?? { value: "" }) : { value };
    }),
  );
  const matched = new Set([...markOf.values(), ...strangers.keys()]);
  const notices = {
    "In the download, but not in the gradebook": marks
      .filter((mark) => !matched.has(mark))
      .map(({ student }) => nameAndId(student)),
    "In the gradebook, but not in the download": participants.filter((one) => !markOf.has(one)).map(nameAndId),
    "Not entered, since the id's row has another name. If these are Canvas's groups, add --ignore-names": [
      ...strangers,
    ].map(([{ student }, { name }]) => `${nameAndId(student)} is ${name} in the gradebook`),
    "Left as they were in the gradebook": unfilled,
    "Had another mark, which the copy replaces": replaced,
  };
  return { bytes: sheet.save(rows), notices };
}

/** A row that two marks claim gets neither, unless one of them has its id. */
function matchRows({ participants, system }: Gradebook, marks: readonly Mark[], ignoreNames: boolean) {
  const team = system === "moodle" ? teamColumn(participants, marks) : undefined;
  const byId = new Map(participants.map((participant) => [participant.id, participant]));
  const strangers = new Map<Mark, Participant>();
  const sure = new Map<Participant, Mark>();
  const claims = new Map<Participant, Mark[]>();
  const claim = (rows: readonly Participant[], mark: Mark): void => {
    for (const row of rows) claims.set(row, [...(claims.get(row) ?? []), mark]);
  };
  for (const mark of marks) {
    const { id, name } = mark.student;
    const row = byId.get(id);
    // A team's number is no participant's, though it may equal one.
    const members = team === undefined ? [] : membersOf(name, participants, team);
    if (members.length > 0 || (team !== undefined && id)) claim(members, mark);
    else if (!id) {
      const fitting = participants.filter((one) => [one.id, ...one.details].some((cell) => isSameName(name, cell)));
      if (fitting.length === 1) claim(fitting, mark);
    } else if (row) {
      // Moodle calls anonymous work "Participant". In Canvas only a group's name holds `_`, and the id is a member's.
      const names = system === "moodle" ? [row.name, row.details[0].replace(/\d/g, "")] : [row.name];
      const isGroup = system === "canvas" && name.includes("_");
      if (ignoreNames || isGroup || names.some((listed) => mayBeSameName(name, listed))) sure.set(row, mark);
      else strangers.set(mark, row);
    }
  }
  const markOf = new Map(
    participants.flatMap((row) => {
      const [first, second] = claims.get(row) ?? [];
      const mark = sure.get(row) ?? (second ? undefined : first);
      return mark ? [[row, mark] as const] : [];
    }),
  );
  return { markOf, strangers };
}

/**
 * Its heading is in the site's language, so it is the column after the names that has most of the download's. There is
 * none if the ids explain as many, since a column of usernames may hold the names too.
 */
function teamColumn(participants: readonly Participant[], marks: readonly Mark[]): number | undefined {
  const names = marks
    .filter(({ student }) => student.id || marks.length === 1)
    .map(({ student }) => lettersOf(student.name));
  const counts = participants[0].details.map((_, column) => {
    const cells = new Set(participants.map(({ details }) => lettersOf(details[column] ?? "")));
    return names.filter((name) => name && cells.has(name)).length;
  });
  const column = counts.lastIndexOf(Math.max(1, ...counts));
  const byId = marks.filter(({ student }) =>
    participants.some(({ id, name }) => id === student.id && isSameName(name, student.name)),
  );
  return column > 1 && counts[column] > byId.length ? column : undefined;
}

/** A download spells a team's name without some of its punctuation. */
const lettersOf = (name: string): string => wordsOf(name).join("");

function membersOf(name: string, participants: readonly Participant[], column: number): Participant[] {
  const teamOf = ({ details }: Participant): string => (details[column] ?? "").normalize().replaceAll("_", " ");
  const exact = participants.filter((one) => teamOf(one) === name);
  const alike = participants.filter((one) => teamOf(one) && lettersOf(teamOf(one)) === lettersOf(name));
  return exact.length > 0 || new Set(alike.map(teamOf)).size > 1 ? exact : alike;
}
