import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { SpriteImage } from "../board/legend.js";
import { linkTo } from "../ui/address.js";
import { Notice } from "../ui/controls.js";
import type { Pastime, Settings } from "./pastime.js";

export interface LobbyProps {
  readonly pastimes: readonly Pastime[];
  readonly chosen: Pastime;
  readonly settings: Settings;
  readonly problem: string | undefined;
  onStart(settings: Settings): void;
}

/** The choice of a world, and its settings form. */
export function Lobby({ pastimes, chosen, settings, problem, onStart }: LobbyProps): JSX.Element {
  const start = useRef<HTMLButtonElement>(null);
  useEffect(() => start.current?.focus({ preventScroll: true }), []);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const values: Record<string, string> = {};
    new FormData(event.currentTarget as HTMLFormElement).forEach((value, name) => {
      values[name] = String(value);
    });
    onStart(values);
  }
  return (
    <main class="lobby">
      <h1>Walk into the fog</h1>
      <p class="quiet">You will know only what an agent knows. Then see how the champion does on the same map.</p>
      <nav aria-label="Worlds">
        {pastimes.map((pastime) => (
          <a class="card" href={linkTo({ play: pastime.world.name })} aria-current={pastime === chosen}>
            <SpriteImage sprite={pastime.emblem} />
            {pastime.title}
          </a>
        ))}
      </nav>
      <form class="card" onSubmit={submit}>
        <p>{chosen.goal}</p>
        <div class="fields">
          <chosen.Fields settings={settings} />
          <label>
            Seed
            <input
              type="number"
              name="seed"
              min={0}
              max={Number.MAX_SAFE_INTEGER}
              placeholder="any"
              defaultValue={settings.seed}
            />
          </label>
        </div>
        {problem && <Notice>{problem}</Notice>}
        <button ref={start} type="submit" class="primary">
          Start
        </button>
      </form>
    </main>
  );
}
