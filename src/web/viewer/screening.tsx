import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../core/text/text.js";
import type { OpenedFiles } from "../open-files.js";
import { Timeline } from "../timeline/timeline.js";
import { Notice } from "../ui/controls.js";
import { Viewer, type ViewerProps } from "./viewer.js";

export interface ScreeningProps {
  /** Called once, when the page has had time to say that it is busy. */
  open(signal: AbortSignal): OpenedFiles | Promise<OpenedFiles>;
  readonly busy?: string;
  readonly revealed?: boolean;
  readonly children?: ComponentChildren;
}

/** Opens some games, and shows them or why it cannot. */
export function Screening({ open, busy = "Playing the game again…", revealed, children }: ScreeningProps): JSX.Element {
  const [state, setState] = useState<ViewerProps | string>();
  useEffect(() => {
    const leaving = new AbortController();
    async function prepare(): Promise<ViewerProps | string> {
      const opened = await open(leaving.signal);
      if (!opened.ok) return opened.message;
      return { title: opened.title, notes: opened.notes, timelines: opened.games.map((game) => new Timeline(game)) };
    }
    prepare().catch(messageOf).then(setState);
    return () => leaving.abort();
  }, []);

  if (typeof state === "object")
    return (
      <Viewer {...state} revealed={revealed}>
        {children}
      </Viewer>
    );
  return (
    <main class="waiting">
      {children}
      {state === undefined ? <p role="status">{busy}</p> : <Notice>{state}</Notice>}
    </main>
  );
}
