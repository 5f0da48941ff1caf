import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { printReplay, type Replay } from "../../core/contract/replay.js";
import { grouped } from "../../core/text/text.js";
import { download } from "../files/download.js";
import type { OpenGames } from "../files/open-files.js";
import { Button } from "../ui/controls.js";
import { Loader } from "../viewer/loader.js";
import { championsGame } from "./champion.js";
import type { Session } from "./session.js";

export interface GameOverProps {
  readonly session: Session;
  readonly title: string;
  readonly children: ComponentChildren;
}

const READING_MS = 1500;

/** It speaks only of scores, since to win is to reach the goal, which both may do. */
export function compareScores(own: number, { agent, ending: { score } }: Replay): string {
  if (own === score) return `You scored ${grouped(own)}, the same as the ${agent}.`;
  const how = own < score ? "better" : "worse";
  return `Your score of ${grouped(own)} is ${how} than the ${agent}'s ${grouped(score)}: lower is better.`;
}

/** The whole map, and the champion's game beside the person's. */
export function GameOver({ session, title, children }: GameOverProps): JSX.Element {
  const { setup, controls } = session;
  const own = useMemo(() => ({ ...session.record(), name: "your game" }), []);
  const { won, score } = own.replay.ending;
  const incomparable = controls.incomparable?.(setup.map);
  const [verdict, setVerdict] = useState(incomparable);
  useEffect(() => {
    const noteSeen = (): void => {
      session.resultIsNews = false;
    };
    const timer = verdict === undefined ? undefined : setTimeout(noteSeen, READING_MS);
    return () => clearTimeout(timer);
  }, [verdict]);
  async function load(signal: AbortSignal): Promise<OpenGames> {
    if (incomparable) return { title, games: [own] };
    const champion = await championsGame(setup, signal);
    setVerdict(compareScores(score, champion.replay));
    return { title, games: [own, { ...champion, name: champion.replay.agent }] };
  }
  const save = (): void => download(`${own.world.name}-${setup.seed}.json`, new Blob([printReplay(own.replay)]));
  return (
    <Loader load={load} busy="The champion is playing…" revealed>
      <div class={`verdict card ${won ? "good" : ""}`}>
        <p role="status">
          <b>{won ? "You won!" : "Game over."}</b> {verdict}
        </p>
        <div class="group terse">
          {children}
          <Button icon="save" label="Save your replay" keys={["v"]} onPress={save}>
            Save replay
          </Button>
        </div>
      </div>
    </Loader>
  );
}
