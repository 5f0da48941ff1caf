import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { grouped } from "../../core/text/text.js";
import { Board } from "../board/board.js";
import type { Camera, View } from "../board/camera.js";
import { Legend } from "../board/legend.js";
import type { Fog, Style } from "../board/painter.js";
import { Zoom } from "../board/zoom.js";
import type { OpenGames } from "../files/open-files.js";
import { propsIn } from "../timeline/tileset.js";
import type { Timeline } from "../timeline/timeline.js";
import { Button, Title } from "../ui/controls.js";
import { useKept } from "../ui/kept.js";
import { usePalette } from "../ui/theme.js";
import { describeMap } from "../ui/wording.js";
import { Outcome } from "./outcome.js";
import { savePicture } from "./picture.js";
import { useAddressedPlayback } from "./playback.js";
import { Plots } from "./plots.js";
import { StepCard } from "./step-card.js";
import { Transport } from "./transport.js";

export interface ViewerProps extends OpenGames {
  /** One for each game. */
  readonly timelines: readonly Timeline[];
  /** Open at the end of the games, with the whole map shown. */
  readonly revealed?: boolean;
  /** What stands above the title, such as a way back. */
  readonly children?: ComponentChildren;
}

const FOGS: readonly (readonly [Fog, string, string])[] = [
  ["thick", "Fog", "Show only what the agent has sensed"],
  ["thin", "Both", "Show the true map through the fog"],
  ["none", "True map", "Show the true map"],
];
const WHOLE_MAP: Camera = {};

export function Viewer({ games, timelines, title, warnings = [], revealed, children }: ViewerProps): JSX.Element {
  const length = Math.max(...timelines.map((timeline) => timeline.length));
  const faults = games.flatMap(
    (game, side) => game.faults?.map((fault) => ({ ...fault, step: timelines[side].length })) ?? [],
  );
  const playback = useAddressedPlayback(length, revealed ? length : (faults.find(({ atEnd }) => atEnd)?.step ?? 0));
  const palette = usePalette();
  const [fog, setFog] = useKept<Fog>("fog", () => "thin");
  const [trail, setTrail] = useKept("trail", () => true);
  const [heat, setHeat] = useKept("heat", () => false);
  const [camera, setCamera] = useKept(`camera:${title}`, () => WHOLE_MAP);
  const cards = useRef<HTMLElement>(null);
  const shown = [useRef<View | undefined>(undefined), useRef<View | undefined>(undefined)];

  const [{ world, grid }] = timelines;
  const tiles = timelines.flatMap(({ cells }) => cells.tiles);
  const hottest = heat ? Math.max(...timelines.map(({ cells }) => cells.mostVisits)) : undefined;
  const frames = timelines.map((timeline) => timeline.at(playback.step));
  const styles = palette.players.map((player): Style => ({ palette, player, fog, trail, hottest }));
  const captions = timelines.map(({ label }, i) => `${label}, step ${grouped(frames[i].step)}`);
  const save = (): void =>
    savePicture(
      `${title}-step-${playback.step}`,
      frames.map((frame, i) => ({ frame, caption: captions[i], style: styles[i], view: shown[i].current as View })),
    );
  function showFailure(side: number): void {
    playback.stopAt(timelines[side].length);
    // The message is drawn first. On a phone it lies far below the board.
    requestAnimationFrame(() => cards.current?.children[side].lastElementChild?.scrollIntoView({ block: "center" }));
  }

  return (
    <main class="viewer">
      <div class="top">
        {children}
        {warnings.length + faults.length > 0 && (
          <div class="notice faults" role="alert">
            {warnings.map((warning) => (
              <p>{warning}</p>
            ))}
            {faults.map(({ text, atEnd, step }) => (
              <p>
                {text}{" "}
                {atEnd && (
                  <Button label={`Show step ${grouped(step)}`} class="link" onPress={() => playback.stopAt(step)}>
                    Show step {grouped(step)}
                  </Button>
                )}
              </p>
            ))}
          </div>
        )}
        <div class="toolbar">
          <Title text={title}>{describeMap(world, grid)}</Title>
          <div class="group">
            {FOGS.map(([value, text, label], i) => (
              <Button label={label} keys={[String(i + 1)]} pressed={fog === value} onPress={() => setFog(value)}>
                {text}
              </Button>
            ))}
          </div>
          <div class="group terse">
            <Button icon="trail" label="Trail and bumps" keys={["t"]} pressed={trail} onPress={() => setTrail(!trail)}>
              Trail
            </Button>
            <Button icon="heat" label="Heat map of visits" keys={["h"]} pressed={heat} onPress={() => setHeat(!heat)}>
              Heat
            </Button>
          </div>
          <Zoom camera={camera} shown={shown[0]} home={WHOLE_MAP} onCamera={setCamera} />
          <div class="group">
            <Button icon="picture" label="Save as a picture" keys={["s"]} onPress={save} />
          </div>
        </div>
      </div>
      <div class="stage card" style={{ "--aspect": grid.cols / grid.rows }}>
        <div class="sides">
          {timelines.map((timeline, i) => (
            <section class="side">
              <Outcome timeline={timeline} side={i} faults={games[i].faults?.length} onFailure={() => showFailure(i)} />
              <Board
                frame={frames[i]}
                style={styles[i]}
                camera={camera}
                label={captions[i]}
                shown={shown[i]}
                pace={playback.playing ? 1000 / playback.speed : undefined}
                onCamera={setCamera}
              />
            </section>
          ))}
        </div>
        <Legend
          props={propsIn(timelines[0].looks, tiles)}
          bumps={timelines.some(({ cells }) => cells.anyBumps)}
          hottest={hottest}
        />
      </div>
      <aside ref={cards}>
        {timelines.map((timeline, i) => (
          <StepCard timeline={timeline} frame={frames[i]} side={i} />
        ))}
        <Plots timelines={timelines} playback={playback} />
      </aside>
      <Transport playback={playback} timelines={timelines} />
    </main>
  );
}
