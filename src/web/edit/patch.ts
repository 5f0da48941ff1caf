import { cellTexts, type Layout } from "../../core/contract/editor.js";
import { settingOn } from "../../core/text/settings.js";
import { linesOf } from "../../core/text/text.js";

export interface LaidOut {
  readonly text: string;
  readonly layout: Layout;
}

/**
 * A user's file, changed only where `wanted` has another title, setting or cell. Its notes, its spelling and its line
 * ends stay as they are.
 */
export function patched(file: LaidOut, wanted: LaidOut): string {
  const [lines, wantedLines] = [file, wanted].map(({ text }) => [...linesOf(text)]);
  /** What stands in place of each line. */
  const edits = lines.map((line) => [line]);

  const { title } = wanted.layout.settings;
  const { titleLine } = file.layout;
  const places = settingLines(lines, file.layout);
  for (const [key, at] of settingLines(wantedLines, wanted.layout)) {
    const [place, value] = [places.get(key), settingOn(wantedLines[at])?.value ?? ""];
    if (place !== undefined && Number(settingOn(lines[place])?.value) !== Number(value))
      edits[place] = [lines[place].replace(/\d+(?=\s*$)/, value)];
  }

  const mapLines = file.layout.mapLines();
  const pick = (all: string[], numbers: number[]): string[] => numbers.map((line) => all[line - 1] ?? "");
  const drawn = redrawn(pick(lines, mapLines), file.layout, pick(wantedLines, wanted.layout.mapLines()), wanted.layout);
  const lastDrawn = drawn.findLastIndex((line) => line !== "");
  for (const [i, line] of mapLines.entries())
    edits[line - 1] = i < drawn.length && (line <= lines.length || i <= lastDrawn) ? [drawn[i]] : [];
  const last = mapLines[mapLines.length - 1];
  edits[last - 1] = edits[last - 1].concat(
    drawn.slice(mapLines.length, last < lines.length ? undefined : lastDrawn + 1),
  );

  if (title !== file.layout.settings.title) {
    if (titleLine) edits[titleLine - 1] = [title];
    else edits[0].unshift(title);
  }

  const ends = file.text.match(/\r?\n/g) ?? ["\n"];
  const text = edits.flatMap((edit, i) => edit.map((line) => line + (ends[i] ?? ends[0]))).join("");
  return file.text.endsWith("\n") ? text : text.replace(/\r?\n$/, "");
}

/** The index of the first line that sets each key. */
function settingLines(lines: readonly string[], { titleLine }: Layout): Map<string, number> {
  const places = new Map<string, number>();
  for (const [i, line] of lines.entries()) {
    const key = i + 1 === titleLine ? undefined : settingOn(line)?.key;
    if (key !== undefined && !places.has(key)) places.set(key, i);
  }
  return places;
}

/** The wanted map's lines, with the file's own text for each cell that means the same, and with what stood beside it. */
function redrawn(lines: readonly string[], layout: Layout, wantedLines: readonly string[], wanted: Layout): string[] {
  const [width, height] = layout.cellSize;
  const sameWidth = layout.cols === wanted.cols && !(layout.asDrawn && layout.rows !== wanted.rows);
  function redrawRow(own: readonly string[], fresh: readonly string[]): readonly string[] {
    if (own.length === 0 || own.every((line, i) => line === fresh[i])) return fresh;
    const before = cellTexts(own, layout);
    const cells = cellTexts(fresh, wanted).map((texts, col) =>
      before[col] && layout.readCell(before[col]) === layout.readCell(texts) ? before[col] : texts,
    );
    return own.map((line, i) => {
      if (sameWidth && cells.every((texts, col) => texts[i] === before[col][i])) return line;
      const drawn = cells.map((texts) => texts[i]).join("");
      const beside = [...line].slice(layout.cols * width).join("");
      return beside ? drawn + beside : drawn.trimEnd().padEnd(fresh[i].length);
    });
  }
  return Array.from({ length: wanted.rows }, (_, row) => {
    const rowOf = (all: readonly string[]): string[] => all.slice(row * height, (row + 1) * height);
    return redrawRow(rowOf(lines), rowOf(wantedLines));
  }).flat();
}
