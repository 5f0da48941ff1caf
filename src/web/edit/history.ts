import type { Draft } from "../../core/contract/editor.js";

/** The drafts that undo and redo lead to, the nearest first. */
export interface History {
  readonly past: readonly Draft[];
  readonly present: Draft;
  readonly future: readonly Draft[];
  /** The stroke or change of size that made the present draft, which may yet go on. */
  readonly gesture?: { readonly name: string; readonly before: History };
}

const MOST_UNDOS = 200;
/** How many cells of other drafts a reload keeps each way. A tab's storage holds about five million characters. */
const KEPT_CELLS = 300_000;

export const historyOf = (present: Draft): History => ({ past: [], present, future: [] });

export const sameDraft = (a: Draft, b: Draft): boolean =>
  a.rows === b.rows &&
  a.cols === b.cols &&
  JSON.stringify(a.settings) === JSON.stringify(b.settings) &&
  a.cells.every((value, cell) => value === b.cells[cell]);

export function changed(history: History, present: Draft): History {
  if (sameDraft(history.present, present)) return history;
  return { past: [history.present, ...history.past.slice(0, MOST_UNDOS - 1)], present, future: [] };
}

/** Begins a gesture, or goes on with it. It is undone as one, and each part may start again from the draft before it. */
export function continued(history: History, name: string, change: (before: Draft, now: Draft) => Draft): History {
  const { gesture, ...rest } = history;
  const before = gesture?.name === name ? gesture.before : rest;
  return { ...changed(before, change(before.present, history.present)), gesture: { name, before } };
}

export function undone(history: History): History {
  const [present, ...past] = history.past;
  return present ? { past, present, future: [history.present, ...history.future] } : history;
}

export function redone(history: History): History {
  const [present, ...future] = history.future;
  return present ? { past: [history.present, ...history.past], present, future } : history;
}

/** As much as a reload keeps. */
export function shortened({ past, present, future }: History): History {
  function nearest(drafts: readonly Draft[]): Draft[] {
    let cells = 0;
    return drafts.filter((draft) => {
      cells += draft.cells.length;
      return cells <= KEPT_CELLS;
    });
  }
  return { past: nearest(past), present, future: nearest(future) };
}
