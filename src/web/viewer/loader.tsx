import type { ComponentChildren, JSX } from "preact";
import { printable } from "../../core/text/text.js";
import { useOnScreen } from "../files/dropping.js";
import type { OpenGames } from "../files/open-files.js";
import { Timeline } from "../timeline/timeline.js";
import { Notice } from "../ui/controls.js";
import { useTask } from "../ui/hooks.js";
import { Viewer } from "./viewer.js";

export interface LoaderProps {
  /** Called once, when the page has had time to say that it is busy. It throws what it cannot show. */
  load(signal: AbortSignal): OpenGames | Promise<OpenGames>;
  readonly busy?: string;
  readonly revealed?: boolean;
  readonly children?: ComponentChildren;
}

/** Two games of one agent go by their files' names too, or else by their sides. */
function labelOf({ games }: OpenGames, side: number): string {
  const [{ name, replay }, other] = [games[side], games[1 - side]];
  if (other?.replay.agent !== replay.agent) return replay.agent;
  return `${replay.agent} (${other.name === name ? ["left", "right"][side] : name})`;
}

/** Loads some games, and shows them or why it cannot. */
export function Loader({ load, busy = "Playing the game again…", revealed, children }: LoaderProps): JSX.Element {
  const { value, error } = useTask(async (signal) => {
    const opened = await load(signal);
    return {
      ...opened,
      timelines: opened.games.map((game, side) => new Timeline(game, printable(labelOf(opened, side)))),
    };
  });
  useOnScreen("games", value);

  if (value)
    return (
      <Viewer {...value} revealed={revealed}>
        {children}
      </Viewer>
    );
  return (
    <main class="waiting">
      {children}
      {error === undefined ? <p role="status">{busy}</p> : <Notice>{error}</Notice>}
    </main>
  );
}
