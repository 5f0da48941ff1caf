import type { PageWorld } from "../../core/contract/controls.js";
import {
  type Draft,
  type DraftProblem,
  draftIn,
  type Editor,
  type Layout,
  type Review,
} from "../../core/contract/editor.js";
import type { Parsed, Problem } from "../../core/text/problem.js";
import { grouped } from "../../core/text/text.js";
import { Unopenable } from "../files/open-files.js";
import type { UserFile } from "../page-data.js";
import { controlsOf } from "../play/default-controls.js";
import { sameDraft } from "./history.js";
import { type LaidOut, patched } from "./patch.js";

/** The whole map is checked again at every stroke. */
export const MAX_EDITED_CELLS = 100_000;

export interface CheckedReview extends Review<unknown> {
  /** The text to save, where there is a map. */
  readonly text?: string;
}

const warning = (message: string, cells?: number[]): DraftProblem => ({ message, cells, warning: true });

const NOT_UTF8 = "The file is not in UTF-8, so some letters would be saved as \uFFFD. Convert it, and open it again.";

/** A map's file as the editor opens and saves it, however broken the map. Without a file, a new map. */
export class MapFile {
  readonly editor: Editor<unknown>;
  readonly first: Draft;
  private readonly original: LaidOut | undefined;

  /** Throws `Unopenable` where the file's settings cannot be read, or the map is too large. */
  constructor(
    private readonly world: PageWorld,
    private readonly file?: UserFile,
  ) {
    if (!world.editor) throw new Unopenable(`The ${world.name} has no editor.`);
    this.editor = world.editor;
    if (!file) {
      this.first = this.editor.blank();
      return;
    }
    const { text } = file;
    const layout = this.editor.layoutOf(text);
    if (!layout) throw Unopenable.for(file, problemsIn(world.parse(text)));
    const size = layout.rows * layout.cols;
    if (size > MAX_EDITED_CELLS)
      throw new Unopenable(
        `The editor takes up to ${grouped(MAX_EDITED_CELLS)} cells, and this map has ${grouped(size)}.`,
      );
    this.original = { text, layout };
    this.first = draftIn(text, layout);
  }

  /** The name that the map was opened under, with the extension of the format that it is in now. */
  nameOf({ settings: { format } }: Draft): string {
    const { file, world } = this;
    if (file?.name && format === this.first.settings.format) return file.name;
    const stem = file?.name.replace(/\.[^.]*$/, "") || `my-${controlsOf(world).mapNoun}`;
    return stem + (world.formats[format] ?? Object.values(world.formats)[0]);
  }

  /** The world's review of a draft. A map is passed only if its file reads back as the same map. */
  review(draft: Draft): CheckedReview {
    const { world, editor, original } = this;
    const review = editor.review(draft);
    if (review.map === undefined) return review;
    const printed = world.print(review.map);
    const readsBack = (parsed: Parsed<unknown>): boolean => parsed.ok && world.print(parsed.map) === printed;
    const causeIn = (parsed: Parsed<unknown>): string => (parsed.ok ? "" : ` ${parsed.problems[0].message}`);
    const passed = (text: string, ...more: DraftProblem[]): CheckedReview => ({
      ...review,
      text,
      problems: [...review.problems, ...more, ...(text.includes("\uFFFD") ? [warning(NOT_UTF8)] : [])],
    });

    const anew = world.parse(printed);
    if (!readsBack(anew)) {
      const message = `The saved file would not read back as this map.${causeIn(anew)} Change any text that looks like a setting.`;
      return { ...review, map: undefined, problems: [{ message }, ...review.problems] };
    }
    if (!original || draft.settings.format !== this.first.settings.format) return passed(printed);
    const text = patched(original, { text: printed, layout: editor.layoutOf(printed) as Layout });
    const parsed = world.parse(text);
    if (!readsBack(parsed))
      return passed(printed, warning("Saving writes the whole file anew, with only what the editor shows."));
    const mended = text !== original.text && sameDraft(draft, this.first) ? problemsIn(world.parse(original.text)) : [];
    return passed(
      text,
      ...mended.slice(0, 5).map(({ line, message }) => warning(`Saving mends line ${line}: ${message}`)),
      ...warningsAtCells(problemsIn(parsed), editor.layoutOf(text) as Layout),
    );
  }
}

const problemsIn = (parsed: Parsed<unknown>): readonly Problem[] => (parsed.ok ? parsed.warnings : parsed.problems);

function warningsAtCells(problems: readonly Problem[], { cols, cellSize, mapLines }: Layout): DraftProblem[] {
  return problems.flatMap(({ message, line = 0, column = 1 }) => {
    const [row, col] = [mapLines().indexOf(line) / cellSize[1], (column - 1) / cellSize[0]].map(Math.floor);
    return row < 0 ? [] : [warning(message, [row * cols + col])];
  });
}
