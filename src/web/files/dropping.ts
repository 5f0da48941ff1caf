import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PageWorld } from "../../core/contract/controls.js";
import { MAX_REPLAY_BYTES } from "../../core/limits.js";
import { listed, messageOf } from "../../core/text/text.js";
import { WORLDS } from "../../worlds/index.js";
import { openDrawing } from "../edit/drawings.js";
import type { PageData, UserFile } from "../page-data.js";
import { linkTo, readAddress } from "../ui/address.js";
import { useWindowEvent } from "../ui/hooks.js";
import {
  contentOf,
  isReplay,
  type OpenGames,
  type OpenMap,
  onSameMap,
  openFiles,
  Unopenable,
  userFile,
  worldOfMap,
} from "./open-files.js";
import { storeContent } from "./store.js";

/** What a dropped file may be set beside, and what Draw opens. At the end of a person's game there are both. */
export interface Shown {
  map?: OpenMap;
  games?: OpenGames;
}

export const OnScreen = createContext<Shown>({});

export function useOnScreen<Kind extends keyof Shown>(kind: Kind, value: Shown[Kind]): void {
  const shown = useContext(OnScreen);
  useLayoutEffect(() => {
    if (!value) return undefined;
    shown[kind] = value;
    return () => {
      if (shown[kind] === value) shown[kind] = undefined;
    };
  }, [value]);
}

export interface Dropping {
  readonly shown: Shown;
  readonly dragging: boolean;
  take(files: readonly File[]): Promise<void>;
  /** Forgets the output files that wait for their map. */
  forget(): void;
}

/** A file that is refused leaves what was on the page as it was, and Back returns to it from one that is not. */
export function useDropping(rules: PageData["rules"], setProblem: (problem?: string) => void): Dropping {
  const [dragging, setDragging] = useState(false);
  const [shown] = useState<Shown>({});
  /** Output files that came before their map. */
  const waiting = useRef<readonly UserFile[]>([]);
  const open = (files: readonly UserFile[]): OpenGames | OpenMap =>
    openFiles(files, WORLDS, (world: PageWorld) => rules?.[world.name]);

  /** The games in files that may or may not be this map's outputs. One with no step and a fault is not. */
  function tryAsOutputs(map: UserFile, outputs: readonly UserFile[]): OpenGames | undefined {
    try {
      const played = open([map, ...outputs]) as OpenGames;
      return played.games.every(({ game, faults }) => game.steps > 0 || !faults?.length) ? played : undefined;
    } catch (error) {
      if (error instanceof Unopenable) return undefined;
      throw error;
    }
  }

  function openInContext(files: readonly UserFile[]): OpenGames | OpenMap {
    const outputs = waiting.current;
    waiting.current = [];
    try {
      const opened = open(files);
      return ("file" in opened && outputs.length > 0 && tryAsOutputs(opened.file, outputs)) || opened;
    } catch (error) {
      if (!(error instanceof Unopenable && error.needsMap)) throw error;
      const map = shown.map?.file ?? (shown.games && { name: files[0].name, text: shown.games.games[0].replay.map });
      const played = map && tryAsOutputs(map, files);
      // What is false of a replay's map may be true of one that is still to come.
      if (played && (shown.map || played.games.every(({ faults }) => !faults?.length))) return played;
      waiting.current = files;
      throw error;
    }
  }

  async function take(chosen: readonly File[]): Promise<void> {
    if (chosen.length === 0) return;
    setProblem();
    try {
      const files = await Promise.all(chosen.map(readFile));
      const [file] = files;
      if (files.length === 1 && readAddress().has("drawing") && !isReplay(file)) {
        const world = worldOfMap(file, WORLDS);
        return location.assign(openDrawing(world, file, rules?.[world.name]));
      }
      const opened = openInContext(files);
      const pair = beside(shown.games, opened);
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
  const forget = (): void => {
    waiting.current = [];
  };
  return { shown, dragging, take, forget };
}

/** One more game on the same map goes beside the first that is shown. */
function beside(shown: OpenGames | undefined, opened: OpenGames | OpenMap): OpenGames | undefined {
  if (!shown || "file" in opened) return undefined;
  const [[first], [second, third]] = [shown.games, opened.games];
  if (third || JSON.stringify(first.replay) === JSON.stringify(second.replay) || !onSameMap(first, second))
    return undefined;
  return { title: listed([first.name, second.name]), games: [first, second], warnings: shown.warnings };
}

async function readFile(file: File): Promise<UserFile> {
  const { name, size } = file;
  if (size > MAX_REPLAY_BYTES)
    throw new Error(`${name} is larger than the limit of ${MAX_REPLAY_BYTES / 2 ** 20} MiB.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`Cannot read ${name}. For a match's folder, open the report.html in it.`);
  });
  return userFile(name, new Uint8Array(bytes), file.lastModified);
}
