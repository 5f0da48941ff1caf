import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PageWorld } from "../../core/contract/controls.js";
import { type FormValues, numberField } from "../../core/contract/form.js";
import { WORLDS } from "../../worlds/index.js";
import { SpriteImage } from "../board/legend.js";
import { linkTo } from "../ui/address.js";
import { Button, Refusal } from "../ui/controls.js";
import { Field } from "../ui/field.js";
import { capitalised } from "../ui/wording.js";
import { controlsOf } from "./default-controls.js";

export interface LobbyProps {
  readonly world: PageWorld;
  readonly values: FormValues;
  readonly children: ComponentChildren;
  onChange(values: FormValues): void;
  /** Returns why these settings cannot work, if they cannot. */
  onStart(values: FormValues): string | undefined;
  /** Present while a game is under way. */
  onResume?(): void;
}

const SEED = numberField("seed", "Seed", "any", 0, Number.MAX_SAFE_INTEGER);

/** The choice of a world, and its settings form. */
export function Lobby({ world, values, children, onChange, onStart, onResume }: LobbyProps): JSX.Element {
  const { goal, form } = controlsOf(world);
  const start = useRef<HTMLButtonElement>(null);
  // A new object for each refusal, so that the same one is brought into view again.
  const [problem, setProblem] = useState<{ text: string }>();
  useEffect(() => start.current?.focus({ preventScroll: true }), []);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const typed: Record<string, string> = {};
    new FormData(event.currentTarget as HTMLFormElement).forEach((value, name) => {
      typed[name] = String(value);
    });
    const text = onStart(typed);
    setProblem(text === undefined ? undefined : { text });
  }
  return (
    <main class="lobby">
      <h1>Walk into the fog</h1>
      <p class="quiet">You will know only what an agent knows. Then see how the champion does on the same map.</p>
      <nav aria-label="Worlds">
        {WORLDS.map((other) => (
          <a class="card" href={linkTo({ world: other.name, mode: "settings" })} aria-current={other === world}>
            <SpriteImage sprite={controlsOf(other).emblem} />
            {capitalised(other.name)}
          </a>
        ))}
      </nav>
      <form class="card" onSubmit={submit}>
        {onResume && (
          <Button icon="left" label="Back to your game" keys={["Escape"]} class="resume" onPress={onResume}>
            Back to your game
          </Button>
        )}
        <p>{goal}</p>
        <div class="fields">
          {[...form.fields, SEED].map((field) => (
            <Field
              field={field}
              value={values[field.name] ?? ""}
              onChange={(value) => onChange({ ...values, [field.name]: value })}
            />
          ))}
        </div>
        {problem && <Refusal key={problem}>{problem.text}</Refusal>}
        <button ref={start} type="submit" class="primary">
          Start
        </button>
      </form>
      {children}
    </main>
  );
}
