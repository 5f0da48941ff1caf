import { type Gradebook, numberIn, type Participant } from "./gradebook.js";
import type { Student } from "./owners.js";

export interface Mark {
  readonly student: Pick<Student, "name" | "id">;
  /** Absent where staff must give the mark. */
  readonly points?: number;
}

/** Those whose rows staff should look at, each as a name and an id. */
export interface Discrepancies {
  readonly onlyInDownload: readonly string[];
  readonly onlyInGradebook: readonly string[];
  /** Their cells are as they were: they have no mark, or the cell holds a word, such as Canvas's EX for excused. */
  readonly unfilled: readonly string[];
  /** Their cells held another mark. */
  readonly replaced: readonly string[];
}

export const DISCREPANCIES: Readonly<Record<keyof Discrepancies, string>> = {
  onlyInDownload: "In the download, but not in the gradebook",
  onlyInGradebook: "In the gradebook, but not in the download",
  unfilled: "Left as they were, to be marked by hand",
  replaced: "Had another mark, which the copy replaces",
};

export const nameAndId = ({ name, id }: Mark["student"]): string => (id ? `${name} (${id})` : name);

/** Canvas writes "Last, First". */
const wordsOf = (name: string): string =>
  (
    name
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  )
    .sort()
    .join(" ");

/** A copy of the gradebook with the marks, scaled to its maximum. */
export function fillGradebook(
  { sheet, participants, column, maximum, decimalMark }: Gradebook,
  marks: readonly Mark[],
  outOf: number,
): Discrepancies & { readonly bytes: Buffer } {
  const markOf = matchRows(participants, marks);
  const values = new Map<number, string>();
  const unfilled: string[] = [];
  const replaced: string[] = [];
  for (const [participant, { points }] of markOf) {
    const before = sheet.rows[participant.row][column] ?? "";
    if (points === undefined || /\p{L}/u.test(before)) {
      unfilled.push(nameAndId(participant));
      continue;
    }
    const scaled = (outOf === 0 ? 0 : (points / outOf) * maximum).toFixed(2);
    values.set(participant.row, scaled.replace(".", decimalMark));
    if (before && numberIn(before) !== Number(scaled)) replaced.push(`${nameAndId(participant)}: ${before}`);
  }
  const matched = new Set(markOf.values());
  return {
    bytes: sheet.save(
      sheet.cells.map((cells, row) =>
        values.has(row)
          ? Array.from({ length: Math.max(cells.length, column + 1) }, (_, at) =>
              at === column ? { value: values.get(row) ?? "" } : (cells[at] ?? { value: "" }),
            )
          : cells,
      ),
    ),
    onlyInDownload: marks.filter((mark) => !matched.has(mark)).map(({ student }) => nameAndId(student)),
    onlyInGradebook: participants.filter((participant) => !markOf.has(participant)).map(nameAndId),
    unfilled,
    replaced,
  };
}

/** By id. An entry that was named by hand has none, and matches where its name fits one row that nothing else fits. */
function matchRows(participants: readonly Participant[], marks: readonly Mark[]): Map<Participant, Mark> {
  const byId = new Map(marks.map((mark) => [mark.student.id, mark]));
  const byName = new Map<string, Set<Participant>>();
  for (const participant of participants) {
    for (const words of participant.identifiers.map(wordsOf).filter(Boolean))
      byName.set(words, (byName.get(words) ?? new Set()).add(participant));
  }
  const claims = new Map<Participant, Mark[]>();
  for (const mark of marks.filter(({ student }) => student.id === "")) {
    const [only, other] = byName.get(wordsOf(mark.student.name)) ?? [];
    if (only && !other) claims.set(only, [...(claims.get(only) ?? []), mark]);
  }
  return new Map(
    participants.flatMap((participant) => {
      const [first, second] = claims.get(participant) ?? [];
      const mark = byId.get(participant.id) ?? (second ? undefined : first);
      return mark ? [[participant, mark] as const] : [];
    }),
  );
}
