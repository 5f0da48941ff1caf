import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Command } from "../../core/contract/controls.js";
import { printRules } from "../../core/contract/rules.js";
import { useConfirm } from "../ui/confirm.js";
import { Button, Title } from "../ui/controls.js";
import { dotted } from "../ui/wording.js";
import { GameOver } from "./game-over.js";
import { Playfield } from "./playfield.js";
import type { Session } from "./session.js";

/** How long the last action is left to be seen, before the whole map is. */
const LAST_LOOK_MS = 1200;

export interface RoundProps {
  readonly session: Session;
  readonly title: string;
  /** The seed that made the map, where one did. */
  readonly seed?: number;
  /** The buttons that lead to another game. */
  readonly children: ComponentChildren;
}

/** One game, from its first action to the champion's game beside it. */
export function Round({ session, title, seed, children }: RoundProps): JSX.Element {
  const { over, game, rules } = session.referee;
  const [revealed, setRevealed] = useState(over);
  const [ask, dialog] = useConfirm();
  useEffect(() => {
    const timer = over ? setTimeout(() => setRevealed(true), LAST_LOOK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [over]);

  const seedText = seed !== undefined && `seed ${seed}`;
  if (revealed)
    return (
      <GameOver session={session} title={dotted(title, seedText)}>
        {children}
      </GameOver>
    );
  const final = session.controls
    .commands(game)
    .find((command): command is Command<string> => "final" in command && command.final === true);
  const { label, key } = final ?? { label: "Give up", key: "q" };
  const end = (): void => (final ? session.take(final.action) : session.giveUp());
  return (
    <main class="playing">
      <div class="toolbar">
        <Title text={title}>{dotted(seedText, ...printRules(rules))}</Title>
        <div class="group terse">
          {children}
          <Button
            icon="flag"
            label={label}
            keys={key ? [key] : []}
            disabled={over}
            onPress={() =>
              ask({
                text: `This ends the game. ${session.controls.costOfEnding?.(game) ?? ""}`.trim(),
                yes: label,
                act: end,
              })
            }
          >
            {label}
          </Button>
        </div>
      </div>
      <Playfield session={session} />
      {dialog}
    </main>
  );
}
