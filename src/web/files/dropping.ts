import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PageWorld } from "../../core/contract/controls.js";
import { MAX_REPLAY_BYTES } from "../../core/limits.js";
import { decodeText, listed, messageOf } from "../../core/text/text.js";
import { WORLDS } from "../../worlds/index.js";
import type { PageData, UserFile } from "../page-data.js";
import { linkTo, readAddress } from "../ui/address.js";
import { useWindowEvent } from "../ui/hooks.js";
import { contentOf, type OpenGames, type OpenMap, openFiles, Unopenable } from "./open-files.js";
import { onSameMap } from "./same-map.js";
import { storeContent } from "./store.js";

/** Each screen notes here what a dropped file may be set beside. */
export const OnScreen = createContext<{ current?: OpenGames | OpenMap }>({});

export function useOnScreen(shown: OpenGames | OpenMap | undefined): void {
  const onScreen = useContext(OnScreen);
  useLayoutEffect(() => {
    if (!shown) return undefined;
    onScreen.current = shown;
    return () => {
      if (onScreen.current === shown) onScreen.current = undefined;
    };
  }, [shown]);
}

export interface Dropping {
  readonly onScreen: { current?: OpenGames | OpenMap };
  readonly problem: string | undefined;
  readonly dragging: boolean;
  take(files: readonly File[]): Promise<void>;
  dismiss(): void;
}

/** A file that is refused leaves what was on the page as it was, and Back returns to it from one that is not. */
export function useDropping(rules: PageData["rules"]): Dropping {
  const [problem, setProblem] = useState<string>();
  const [dragging, setDragging] = useState(false);
  const onScreen = useRef<OpenGames | OpenMap | undefined>(undefined);
  /** Output files that came before their map. */
  const waiting = useRef<readonly UserFile[]>([]);
  const open = (files: readonly UserFile[]): OpenGames | OpenMap =>
    openFiles(files, WORLDS, (world: PageWorld) => rules?.[world.name]);

  /** The games in files that may or may not be this map's output files. */
  function tryAsOutputs(map: UserFile, outputs: readonly UserFile[]): OpenGames | undefined {
    try {
      return open([map, ...outputs]) as OpenGames;
    } catch (error) {
      if (error instanceof Unopenable) return undefined;
      throw error;
    }
  }

  function openInContext(files: readonly UserFile[]): OpenGames | OpenMap {
    const [shown, outputs] = [onScreen.current, waiting.current];
    waiting.current = [];
    try {
      const opened = open(files);
      const played = "file" in opened && outputs.length > 0 ? tryAsOutputs(opened.file, outputs) : undefined;
      // A file without one step in it was dropped by mistake, and must not keep the map from being played.
      return played?.games.every(({ game }) => game.steps > 0) ? played : opened;
    } catch (error) {
      if (!(error instanceof Unopenable && error.needsMap)) throw error;
      if (shown && "file" in shown) return open([shown.file, ...files]);
      // What is false of the shown game's map may be true of one that is still to come.
      const played = shown && tryAsOutputs({ name: files[0].name, text: shown.games[0].replay.map }, files);
      if (played?.notes.length === 0) return played;
      waiting.current = files;
      throw error;
    }
  }

  async function take(chosen: readonly File[]): Promise<void> {
    if (chosen.length === 0) return;
    setProblem(undefined);
    try {
      const opened = openInContext(await Promise.all(chosen.map(readFile)));
      const pair = beside(onScreen.current, opened);
      const step = pair && readAddress().get("step");
      const { id, lasts } = await storeContent(contentOf(pair ?? opened, "play"));
      if (!lasts) setProblem("This browser would not store these files, so after a reload you must drop them again.");
      location.assign(linkTo({ dropped: String(id), ...(step && { step }) }));
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  useWindowEvent("dragover", (event) => {
    event.preventDefault();
    setDragging(event.dataTransfer?.types.includes("Files") ?? false);
  });
  useWindowEvent("dragleave", ({ relatedTarget }) => relatedTarget || setDragging(false));
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    setDragging(false);
    take([...(event.dataTransfer?.files ?? [])]);
  });
  const dismiss = (): void => {
    waiting.current = [];
    setProblem(undefined);
  };
  return { onScreen, problem, dragging, take, dismiss };
}

/** One more game on the same map goes beside the first that is shown. */
function beside(shown: OpenGames | OpenMap | undefined, opened: OpenGames | OpenMap): OpenGames | undefined {
  if (!shown || "file" in shown || "file" in opened) return undefined;
  const [[first], [second, third]] = [shown.games, opened.games];
  if (third || JSON.stringify(first.replay) === JSON.stringify(second.replay) || !onSameMap(first, second))
    return undefined;
  const notes = [...shown.notes.filter((note) => note.startsWith(`${first.name}:`)), ...opened.notes];
  return { title: listed([first.name, second.name]), games: [first, second], notes };
}

async function readFile(file: File): Promise<UserFile> {
  const { name, size } = file;
  if (size > MAX_REPLAY_BYTES)
    throw new Error(`${name} is larger than the limit of ${MAX_REPLAY_BYTES / 2 ** 20} MiB.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`Cannot read ${name}. For a match's folder, open the report.html in it.`);
  });
  return { name, text: decodeText(new Uint8Array(bytes)) };
}
