import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Brush, Review } from "../../core/contract/editor.js";
import type { Looks } from "../../core/contract/looks.js";
import type { Scenery } from "../../core/contract/scene.js";
import { type Cell, NOWHERE } from "../../core/grid/grid.js";
import { Board } from "../board/board.js";
import type { Camera, View } from "../board/camera.js";
import { Zoom } from "../board/zoom.js";
import { cellState, type Frame, landmarksIn } from "../timeline/frame.js";
import { countIn, Tileset } from "../timeline/tileset.js";
import { KeyNote } from "../ui/key-help.js";
import { ARROW_KEYS, focusBoard, useKeys } from "../ui/keys.js";
import { usePalette } from "../ui/theme.js";
import { type Square, squaresTapped, squaresUnder, stepFrom } from "./painting.js";

export interface CanvasProps {
  readonly scenery: Scenery;
  readonly looks: Looks;
  readonly review: Review<unknown>;
  /** Without one, a drag pans. */
  readonly brush: Brush | undefined;
  /** The cell that the keys paint. It shows once they have been used. */
  readonly cursor: Cell | undefined;
  onCursor(cell: Cell): void;
  /** Paints with the same `stroke` are undone as one. With no squares, the stroke is taken back. */
  onPaint(stroke: number, squares?: readonly Square[]): void;
}

/** How each kind of brush is used, by pointer and by keys. */
const ADVICE = {
  cells: ["Drag or tap to paint.", "Arrows move, Space paints, Shift and an arrow draws."],
  sides: ["Drag from place to place, or tap near a side.", "Arrows move, Shift and an arrow draws."],
  pan: ["Drag to pan.", ""],
};

function frameOf(scenery: Scenery, looks: Looks): Frame {
  const { grid } = scenery;
  const tileset = new Tileset();
  const states = new Int32Array(grid.size).map((_, cell) => cellState(tileset.tileAt(scenery, cell).number, 1, 0));
  return {
    ...{ grid, looks, tiles: tileset.tiles, landmarks: landmarksIn(states, tileset.tiles) },
    ...{ step: 0, recent: [], heading: undefined, event: undefined },
    stateAt: (cell) => states[cell],
    countAt: (cell) => countIn(scenery, cell),
    visitsAt: () => 0,
  };
}

/** The board that is painted on, by pointer or by keys. */
export function Canvas({ scenery, looks, review, brush, cursor, onCursor, onPaint }: CanvasProps): JSX.Element {
  const { grid } = scenery;
  const palette = usePalette();
  const [camera, setCamera] = useState<Camera>({});
  const shown = useRef<View | undefined>(undefined);
  // The history outlives this board, so a number must not come twice.
  const stroke = useRef(Date.now());
  const paintOnce = (squares: readonly Square[]): void => {
    onPaint(++stroke.current, squares);
    stroke.current++;
  };
  const frame = useMemo(() => frameOf(scenery, looks), [scenery]);
  const flagged = useMemo(() => new Set(review.problems.flatMap(({ cells = [] }) => cells)), [review]);
  // A cell that is pointed out, by a key or from the list of problems, is brought into view.
  useLayoutEffect(() => {
    setCamera(({ scale }) => ({ scale }));
    if (cursor !== undefined) focusBoard();
  }, [cursor]);

  const here: Square = [grid.row(cursor ?? 0), grid.col(cursor ?? 0)];
  function arrow(key: string): void {
    const heading = ARROW_KEYS.indexOf(key.replace("Shift+", ""));
    const next = grid.neighbour(cursor ?? 0, heading);
    if (cursor === undefined || next !== NOWHERE) onCursor(cursor === undefined ? 0 : next);
    if (cursor === undefined || !key.startsWith("Shift+") || !brush) stroke.current++;
    else if (next !== NOWHERE)
      onPaint(
        stroke.current,
        "paint" in brush ? [here, [grid.row(next), grid.col(next)]] : [here, stepFrom(here, heading)],
      );
  }
  useKeys([...ARROW_KEYS, ...ARROW_KEYS.map((key) => `Shift+${key}`)], arrow, { repeats: true });
  useKeys(["Space"], () => (cursor === undefined ? onCursor(0) : paintOnce([here])));

  const [byPointer, byKeys] = !brush ? ADVICE.pan : "paint" in brush ? ADVICE.cells : ADVICE.sides;
  return (
    <div class="stage card">
      <Board
        frame={frame}
        style={{
          ...{ palette, player: palette.players[0], fog: "none", trail: false },
          annotations: { cursor, flagged, isHatched: review.isCutOff },
        }}
        camera={camera}
        label="The map that you are drawing"
        shown={shown}
        onCamera={setCamera}
        onTap={(point) => brush && paintOnce(squaresTapped(point, brush))}
        onStroke={
          brush &&
          ((from, to, first) => {
            if (first) stroke.current++;
            onPaint(stroke.current, squaresUnder(from, to));
          })
        }
        onStrokeCancel={() => onPaint(stroke.current)}
      />
      <div class="spread">
        <p class="quiet cursor" aria-live="polite">
          {cursor === undefined ? byPointer : `Row ${here[0]}, col ${here[1]}.`}
          <span class="needs-keyboard"> {byKeys}</span>
        </p>
        <Zoom camera={camera} shown={shown} home={{}} zoomOnly onCamera={setCamera} />
      </div>
      <KeyNote use="Move the cursor" keys="arrows" />
      <KeyNote use="Paint at the cursor" keys="Space" />
      <KeyNote use="Paint as the cursor moves" keys="Shift arrows" />
    </div>
  );
}
