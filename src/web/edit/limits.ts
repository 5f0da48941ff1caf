import type { PageWorld } from "../../core/contract/controls.js";
import { grouped } from "../../core/text/text.js";

/** The whole map is checked again at every stroke. */
export const MAX_EDITED_CELLS = 100_000;

/** Why the editor cannot open this map, or with none this world, if it cannot. */
export function whyNotEditable({ name, editor }: PageWorld, map?: unknown): string | undefined {
  if (!editor) return `The ${name} has no editor.`;
  const size = map === undefined ? 0 : editor.gridOf(map).size;
  if (size <= MAX_EDITED_CELLS) return undefined;
  return `The editor takes up to ${grouped(MAX_EDITED_CELLS)} cells, and this map has ${grouped(size)}.`;
}
