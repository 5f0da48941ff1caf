// The page's timeline, on a million steps in a maze of 1000 by 1000.
import type { PageWorld } from "../src/core/contract/controls.js";
import { PALETTES } from "../src/core/contract/palette.js";
import type { WorldTypes } from "../src/core/contract/world.js";
import { Referee } from "../src/core/play/referee.js";
import type { OpenReplay } from "../src/core/play/replay-reader.js";
import { rasterise } from "../src/web/board/raster.js";
import { gameOf } from "../src/web/play/champion.js";
import { Timeline } from "../src/web/timeline/timeline.js";
import { maze } from "../src/worlds/maze/index.js";
import { fastest, figure } from "./measure.js";

const SIDE = 1000;
const STEPS = 1_000_000;
const PLACES = [0.01, 0.25, 0.5, 0.75, 0.99];
/** As the page draws the whole maze on a board of 500 pixels. */
const STRIDE = 2;
const SEEKS = 1000;

function longGame(steps: number): OpenReplay<PageWorld> {
  const map = maze.generate({ seed: 1, family: "perfect", size: SIDE });
  // In a wall, the treasure cannot end the game early.
  const endless = { ...map, maxSteps: steps, treasure: map.walls.indexOf(1) };
  const referee = new Referee<WorldTypes>(maze, endless, { record: "baseline" });
  const turn = referee.attach(maze.agents.baseline);
  while (!referee.over) turn();
  return gameOf<WorldTypes>(maze, referee);
}

function megabytesHeld(): number {
  // Twice, because array buffers are freed a collection late.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

const [short, long] = [longGame(STEPS / 4), longGame(STEPS)];
const before = megabytesHeld();
const timeline = new Timeline(long);
figure("Megabytes held by the timeline", megabytesHeld() - before, { atMost: 100 });

const [quarter, whole] = fastest([() => new Timeline(short), () => new Timeline(long)]);
figure("Milliseconds to index the game", whole);
figure("Indexing four times the steps, as a multiple", whole / quarter, { atMost: 5 });

const seeks = fastest(
  PLACES.map((place) => () => {
    for (let i = 0; i < SEEKS; i++) {
      const step = place * STEPS + ((i * 7919) % SEEKS);
      timeline.at(step);
      timeline.exchangeAt(step);
    }
  }),
  25,
);
figure("Microseconds a seek, at the slowest place in the game", (1000 * Math.max(...seeks)) / SEEKS);
figure("A seek at the slowest place over the fastest", Math.max(...seeks) / Math.min(...seeks), { atMost: 1.5 });

const style = { palette: PALETTES.light, player: PALETTES.light.players[0], fog: "thin", trail: true } as const;
const everything = { firstRow: 0, endRow: SIDE, firstCol: 0, endCol: SIDE };
const frames = fastest(
  PLACES.map((place) => () => rasterise(timeline.at(place * STEPS), style, everything, STRIDE)),
  25,
);
figure("Milliseconds to seek and colour the whole maze, at the slowest place", Math.max(...frames));
figure("The same, at the slowest place over the fastest", Math.max(...frames) / Math.min(...frames), { atMost: 1.5 });
