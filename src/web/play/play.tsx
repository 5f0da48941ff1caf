import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { PageWorld } from "../../core/contract/controls.js";
import { type FormValues, initialValues } from "../../core/contract/form.js";
import { printRules, type Rules } from "../../core/contract/rules.js";
import type { OpenMap } from "../files/open-files.js";
import { switchMode } from "../ui/address.js";
import { useConfirm } from "../ui/confirm.js";
import { Button } from "../ui/controls.js";
import { useKept } from "../ui/kept.js";
import { capitalised } from "../ui/wording.js";
import { controlsOf } from "./default-controls.js";
import { Lobby } from "./lobby.js";
import { Round } from "./round.js";
import type { Session } from "./session.js";
import { keyOfOwn, useSession } from "./use-session.js";

const anySeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;

/** Returns what acts at once, or first asks if a game or its result would be lost; and the dialog for that. */
function useGuard(session: Session | undefined): [(yes: string, act: () => void) => void, JSX.Element | undefined] {
  const [ask, dialog] = useConfirm();
  function guard(yes: string, act: () => void): void {
    if (session?.underWay) ask({ text: "This ends the game that you are playing.", yes, act });
    else if (session?.resultIsNews)
      ask({ text: "Your game has just ended, and this throws its result away.", yes, act });
    else act();
  }
  return [guard, dialog];
}

function Again({ noun, onPress }: { noun: string; onPress(): void }): JSX.Element {
  return (
    <Button icon="again" label={`Same ${noun} again`} keys={["r"]} onPress={onPress}>
      Again
    </Button>
  );
}

export interface PlayGeneratedProps {
  readonly world: PageWorld;
  readonly rules: Rules | undefined;
  readonly inSettings: boolean;
}

/** Games on maps that the page makes from a form. */
export function PlayGenerated({ world, rules, inSettings }: PlayGeneratedProps): JSX.Element {
  const { form, mapNoun } = useMemo(() => controlsOf(world), []);
  const key = [world.name, ...printRules(rules)].join(" ");
  const [values, setValues] = useKept<FormValues>(`form:${key}`, () => initialValues(form.fields));
  const [game, setGame] = useKept<{ values: FormValues; seed: number } | undefined>(`game:${key}`, () => undefined);
  const setup = useMemo(
    () => game && { world, rules, seed: game.seed, map: form.build(game.values, game.seed) },
    [game],
  );
  const [session, reset] = useSession(`progress:${key}`, setup);
  const [guard, dialog] = useGuard(session);

  /** Returns why the settings cannot work, if they cannot. */
  function start(chosen: FormValues, seed: number): string | undefined {
    try {
      form.build(chosen, seed);
    } catch (error) {
      if (error instanceof RangeError) return error.message;
      throw error;
    }
    guard("Start a new game", () => {
      reset();
      setGame({ values: chosen, seed });
      switchMode("play");
    });
    return undefined;
  }

  if (!game || !session || inSettings)
    return (
      <Lobby
        world={world}
        values={values}
        onChange={setValues}
        onStart={(chosen) => start(chosen, chosen.seed ? Number(chosen.seed) : anySeed())}
        onResume={session?.underWay ? () => switchMode("play") : undefined}
      >
        {dialog}
      </Lobby>
    );
  const settings = (): void => switchMode("settings");
  return (
    <>
      <Round key={session} session={session} title={capitalised(world.name)} seed={game.seed}>
        <Again noun={mapNoun} onPress={() => guard("Start again", reset)} />
        <Button
          icon="plus"
          label={`New ${mapNoun}`}
          keys={["g"]}
          onPress={() => start(game.values, anySeed()) && settings()}
        >
          New
        </Button>
        <Button icon="settings" label="Settings" keys={[","]} onPress={settings}>
          Settings
        </Button>
      </Round>
      {dialog}
    </>
  );
}

export interface PlayOwnProps extends OpenMap {
  readonly rules: Rules | undefined;
  /** More buttons, beside "Again". */
  readonly children: ComponentChildren;
}

/** A game on a user's own map, with the luck of seed 1. */
export function PlayOwn({ world, map, file, rules, children }: PlayOwnProps): JSX.Element {
  const setup = useMemo(() => ({ world, map, rules, seed: 1 }), []);
  const key = useMemo(() => keyOfOwn(file.text, rules), []);
  const [session, reset] = useSession(key, setup) as [Session, () => void];
  const [guard, dialog] = useGuard(session);
  return (
    <>
      <Round key={session} session={session} title={file.name}>
        <Again noun={session.controls.mapNoun} onPress={() => guard("Start again", reset)} />
        {children}
      </Round>
      {dialog}
    </>
  );
}
