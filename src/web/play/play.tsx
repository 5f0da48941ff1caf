import type { JSX } from "preact";
import { useEffect, useMemo, useReducer, useState } from "preact/hooks";
import { printReplay } from "../../core/contract/replay.js";
import { grouped } from "../../core/text/text.js";
import type { OpenedFiles } from "../open-files.js";
import { keepInAddress } from "../ui/address.js";
import { Button, Title } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { Screening } from "../viewer/screening.js";
import { championsGame } from "./champion.js";
import { dungeonPastime } from "./dungeon.js";
import { Lobby } from "./lobby.js";
import { mazePastime } from "./maze.js";
import type { Pastime, Settings } from "./pastime.js";
import { Session } from "./session.js";
import { vacuumPastime } from "./vacuum.js";

const PASTIMES = [mazePastime, vacuumPastime, dungeonPastime] as readonly unknown[] as readonly Pastime[];
/** How long the last action is left to be seen, before the whole map is. */
const LAST_LOOK_MS = 1200;

const anySeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;

export function Play({ world }: { world: string | undefined }): JSX.Element {
  const pastime = PASTIMES.find((candidate) => candidate.world.name === world) ?? PASTIMES[0];
  const [settings, setSettings] = useState<Settings>({});
  const [problem, setProblem] = useState<string>();
  const [round, setRound] = useState<{ session: Session; seed: number }>();

  function start(chosen: Settings, seed: number): void {
    setSettings(chosen);
    keepInAddress("step", undefined);
    try {
      setRound({ seed, session: new Session(pastime.world, pastime.makeMap(chosen, seed), seed, pastime.sceneOf) });
      setProblem(undefined);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      setRound(undefined);
      setProblem(error.message);
    }
  }

  if (!round) {
    const onStart = (chosen: Settings): void => start(chosen, chosen.seed ? Number(chosen.seed) : anySeed());
    return <Lobby pastimes={PASTIMES} chosen={pastime} settings={settings} problem={problem} onStart={onStart} />;
  }
  const restarts = (
    <div class="group restarts">
      <Button
        icon="again"
        label={`Same ${pastime.place} again`}
        keys={["r"]}
        onPress={() => start(settings, round.seed)}
      >
        Again
      </Button>
      <Button icon="plus" label={`New ${pastime.place}`} keys={["g"]} onPress={() => start(settings, anySeed())}>
        New
      </Button>
      <Button icon="settings" label="Settings" keys={[","]} onPress={() => setRound(undefined)}>
        Settings
      </Button>
    </div>
  );
  return <Round key={round} pastime={pastime} {...round} restarts={restarts} />;
}

interface RoundProps {
  readonly pastime: Pastime;
  readonly session: Session;
  readonly seed: number;
  readonly restarts: JSX.Element;
}

function Round({ pastime, session, seed, restarts }: RoundProps): JSX.Element {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const [revealed, setRevealed] = useState(false);
  const { over } = session.referee;
  session.onChange = () => redraw(undefined);
  useEffect(() => {
    const timer = over ? setTimeout(() => setRevealed(true), LAST_LOOK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [over]);

  if (revealed) return <Aftermath session={session} seed={seed} restarts={restarts} />;
  return (
    <main class="playing">
      <div class="toolbar">
        <Title text={pastime.title} />
        {restarts}
      </div>
      <pastime.Game session={session} />
    </main>
  );
}

/** The whole map, and the champion's game beside the person's. */
function Aftermath({ session, seed, restarts }: Omit<RoundProps, "pastime">): JSX.Element {
  const own = useMemo(() => session.record(), []);
  const { won, score } = own.replay.ending;
  const [verdict, setVerdict] = useState("");
  async function open(signal: AbortSignal): Promise<OpenedFiles> {
    const champion = await championsGame(own, signal);
    const rival = champion.replay.ending.score;
    const scores = `${grouped(Math.min(score, rival))} to ${grouped(Math.max(score, rival))}`;
    const lead = `${score < rival ? "You beat the champion" : "The champion wins"}, ${scores}. Lower is better.`;
    setVerdict(score === rival ? "You scored the same as the champion." : lead);
    return { ok: true, title: `Seed ${seed}`, games: [own, champion], notes: [] };
  }
  const save = (): void => download(`${own.world.name}-${seed}.json`, new Blob([printReplay(own.replay)]));
  return (
    <Screening open={open} busy="The champion is playing…" revealed>
      <div class={`verdict card ${won ? "good" : ""}`}>
        <p role="status">
          <b>{won ? "You won!" : "Game over."}</b> {verdict}
        </p>
        {restarts}
        <div class="group terse">
          <Button icon="save" label="Save your replay" keys={["v"]} onPress={save}>
            Save replay
          </Button>
        </div>
      </div>
    </Screening>
  );
}
