import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { PageWorld } from "../../core/contract/controls.js";
import { Board } from "../board/board.js";
import type { Camera, View } from "../board/camera.js";
import { Legend } from "../board/legend.js";
import { Zoom } from "../board/zoom.js";
import { CellLog } from "../timeline/cell-history.js";
import { propsIn } from "../timeline/tileset.js";
import { Tracker } from "../timeline/tracker.js";
import { Title } from "../ui/controls.js";
import { usePalette } from "../ui/theme.js";
import { describeMap } from "../ui/wording.js";

export interface MapViewProps {
  readonly world: PageWorld;
  readonly map: unknown;
  readonly title: string;
  /** What can be done with the map. */
  readonly children: ComponentChildren;
}

/** The whole of a map, before any step. */
export function MapView({ world, map, title, children }: MapViewProps): JSX.Element {
  const palette = usePalette();
  const [camera, setCamera] = useState<Camera>({});
  const shown = useRef<View | undefined>(undefined);
  const frame = useMemo(() => {
    const tracker = new Tracker(world.watch(world.start(map)));
    const now = tracker.now();
    return { ...now, ...new CellLog(tracker, now.grid.size).close().at(0) };
  }, [map]);
  return (
    <main class="map-view">
      <div class="toolbar">
        <Title text={title}>{describeMap(world, frame.grid)}</Title>
        {children}
        <Zoom camera={camera} shown={shown} home={{}} onCamera={setCamera} />
      </div>
      <div class="stage card">
        <Board
          frame={frame}
          style={{ palette, player: palette.players[0], fog: "none", trail: false }}
          camera={camera}
          label={`The map ${title}`}
          shown={shown}
          onCamera={setCamera}
        />
        <Legend props={propsIn(frame.looks, frame.tiles)} fogless />
      </div>
    </main>
  );
}
