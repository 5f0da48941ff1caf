import { type Dispatch, type StateUpdater, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { PageWorld } from "../../core/contract/controls.js";
import type { Draft } from "../../core/contract/editor.js";
import type { Rules } from "../../core/contract/rules.js";
import { deriveSeed } from "../../core/grid/random.js";
import type { UserFile } from "../page-data.js";
import { linkTo } from "../ui/address.js";
import { useWindowEvent } from "../ui/hooks.js";
import { inBrowser, inTab } from "../ui/kept.js";
import { changed, type History, historyOf, sameDraft, shortened } from "./history.js";
import { MapFile } from "./map-file.js";

/** A draft with all that is needed to open it again, so that it does not depend on the page that began it. */
export interface Drawing {
  readonly id: string;
  readonly world: string;
  /** The file that it began as, unless it began blank. */
  readonly file?: UserFile;
  readonly name: string;
  readonly draft: Draft;
  readonly unsaved: boolean;
  /** When it last changed, in milliseconds since 1970. The browser keeps it from its first change, and the tab before. */
  readonly time: number;
}

/** What a tab holds of a drawing that it has opened. */
export interface Opened extends Pick<History, "past" | "future"> {
  readonly drawing: Drawing;
  readonly rules?: Rules;
}

const openedKey = (id: string): string => `drawing:${id}`;
const inHandKey = (world: string): string => `drawing in hand:${world}`;

export const linkToDrawing = (id: string): string => linkTo({ drawing: id });

/** The newest first. */
export const listDrawings = (): Drawing[] =>
  inBrowser
    .keys()
    .flatMap((id) => inBrowser.get<Drawing>(id) ?? [])
    .sort((a, b) => b.time - a.time);

export function deleteDrawing(id: string): void {
  inBrowser.delete(id);
  inTab.delete(openedKey(id));
}

/** A change that another tab has made since comes after this tab's own, and can be undone. */
export function findDrawing(id: string): Opened | undefined {
  const [own, kept] = [inTab.get<Opened>(openedKey(id)), inBrowser.get<Drawing>(id)];
  if (!kept || (own && own.drawing.time >= kept.time)) return own;
  const { past, future } = own ? changed({ ...own, present: own.drawing.draft }, kept.draft) : historyOf(kept.draft);
  return { drawing: kept, rules: own?.rules, past, future };
}

/** The link to a file's drawing, or to a new one. Throws `Unopenable`. */
export function openDrawing(world: PageWorld, file: UserFile | undefined, rules: Rules | undefined): string {
  const mapFile = new MapFile(world, file);
  const { first: draft } = mapFile;
  const id = file
    ? [file.origin ?? 0, file.name, file.text].map((part) => deriveSeed(0, part)).join("-")
    : `${Date.now()}`;
  const drawing = { id, world: world.name, file, name: mapFile.nameOf(draft), draft, unsaved: false, time: 0 };
  inTab.set(openedKey(id), { drawing, past: [], future: [], ...findDrawing(id), rules } satisfies Opened);
  return linkToDrawing(id);
}

/** The link to the drawing that this tab last showed in a world. */
export function drawingInHand(world: PageWorld): string | undefined {
  const id = inTab.get<string>(inHandKey(world.name));
  return id !== undefined && findDrawing(id) ? linkToDrawing(id) : undefined;
}

/** The link to the newest drawing that began blank, in any of these worlds, or else to a new one in the first. */
export function latestDrawing(worlds: readonly PageWorld[], rules: Rules | undefined): string {
  const latest = listDrawings().find(({ file, world }) => !file && worlds.some(({ name }) => name === world));
  return latest ? linkToDrawing(latest.id) : openDrawing(worlds[0], undefined, rules);
}

export interface DrawingState {
  readonly history: History;
  readonly setHistory: Dispatch<StateUpdater<History>>;
  readonly unsaved: boolean;
  /** The browser would not keep it beyond the tab. */
  readonly unkept: boolean;
  noteSaved(): void;
}

/** Keeps a drawing at every change, and follows the changes of any other tab that shows it. */
export function useDrawing({ drawing, rules, past, future }: Opened, mapFile: MapFile): DrawingState {
  const { id } = drawing;
  const savedIn = ({ unsaved, draft }: Drawing): Draft => (unsaved ? mapFile.first : draft);
  const [history, setHistory] = useState<History>({ past, present: drawing.draft, future });
  const [saved, setSaved] = useState(savedIn(drawing));
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const latest = useRef(drawing);
  const { present: draft } = history;
  const unsaved = !sameDraft(draft, saved) && !sameDraft(draft, mapFile.first);
  const unkept = inBrowser.refused.has(id);

  useLayoutEffect(() => {
    const isNews = !sameDraft(draft, latest.current.draft) || unsaved !== latest.current.unsaved;
    if (isNews) latest.current = { ...drawing, name: mapFile.nameOf(draft), draft, unsaved, time: Date.now() };
    // One that is not stored was refused before a reload, or was deleted in another tab.
    if (isNews || (unsaved && inBrowser.get<Drawing>(id)?.time !== latest.current.time))
      inBrowser.set(id, latest.current);
    const { past, future } = shortened(history);
    inTab.set(openedKey(id), { drawing: latest.current, rules, past, future } satisfies Opened);
    inTab.set(inHandKey(drawing.world), id);
    if (unkept !== inBrowser.refused.has(id)) redraw(undefined);
  }, [history, unsaved]);

  useWindowEvent("storage", () => {
    const kept = inBrowser.get<Drawing>(id);
    if (!kept || kept.time <= latest.current.time) return;
    latest.current = kept;
    setHistory((now) => changed(now, kept.draft));
    setSaved(savedIn(kept));
  });
  return { history, setHistory, unsaved, unkept, noteSaved: () => setSaved(draft) };
}
