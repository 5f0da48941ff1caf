import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Frame } from "../timeline/frame.js";
import { useLatest } from "../ui/hooks.js";
import { type Camera, type Point, type Size, type View, viewOf } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { actorPoint, paint } from "./paint.js";
import type { Style } from "./painter.js";
import { centreOf } from "./painter.js";

export interface BoardProps {
  readonly frame: Frame;
  readonly style: Style;
  readonly camera: Camera;
  /** What a screen reader says of the board. */
  readonly label: string;
  /** Is kept up to date with what the board shows. */
  readonly shown: RefObject<View | undefined>;
  /** The milliseconds until the next step comes, where that is known. */
  readonly pace?: number;
  onCamera(camera: Camera): void;
  onTap?(point: Point): void;
  /** With this, a drag by one finger draws, where it would pan. */
  onStroke?(from: Point, to: Point, first: boolean): void;
  /** The stroke under way was only the first finger of a pinch. */
  onStrokeCancel?(): void;
}

const STEP_MS = 130;
const FLIGHT_MS = 450;

export function Board(props: BoardProps): JSX.Element {
  const { frame, style, camera, label, shown, pace = Number.POSITIVE_INFINITY } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useLatest(props);
  const motion = useRef({ step: frame.step, began: Number.NEGATIVE_INFINITY });
  const [size, setSize] = useState<Size>();

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    const stopListening = listenForGestures(element, {
      view: () => latest.current.shown.current as View,
      steer: (next) => latest.current.onCamera(next),
      tap: (point) => latest.current.onTap?.(point),
      cancelStroke: () => latest.current.onStrokeCancel?.(),
      stroke(from, to, first) {
        latest.current.onStroke?.(from, to, first);
        return latest.current.onStroke !== undefined;
      },
    });
    return () => {
      observer.disconnect();
      stopListening();
    };
  }, []);

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context || !size?.width || !size.height) return undefined;
    if (frame.step !== motion.current.step) {
      const glides = frame.step === motion.current.step + 1 && !matchMedia("(prefers-reduced-motion)").matches;
      motion.current = { step: frame.step, began: glides ? performance.now() : Number.NEGATIVE_INFINITY };
    }
    const duration = Math.min(pace, frame.event?.flight ? FLIGHT_MS : STEP_MS);
    let request = 0;
    const draw = (): void => {
      const progress = duration < 40 ? 1 : Math.min(1, (performance.now() - motion.current.began) / duration);
      // Setting the size clears the canvas too.
      context.canvas.width = Math.round(size.width * devicePixelRatio);
      context.canvas.height = Math.round(size.height * devicePixelRatio);
      context.scale(devicePixelRatio, devicePixelRatio);
      const cursor = style.annotations?.cursor;
      const focus = cursor === undefined ? actorPoint(frame, progress) : centreOf(frame.grid, cursor);
      shown.current = viewOf(camera, frame.grid, size, focus);
      paint(context, frame, style, shown.current, progress);
      if (progress < 1) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  });

  return (
    <div class="board">
      <canvas
        ref={canvas}
        role="img"
        tabIndex={0}
        aria-label={label}
        class={camera.scale === undefined && !props.onStroke ? "fitted" : undefined}
      />
    </div>
  );
}
