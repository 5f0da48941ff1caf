import { type Camera, type Point, pinned, pointAt, type View } from "./camera.js";

export interface GestureHandlers {
  view(): View;
  steer(camera: Camera): void;
  tap(point: Point): void;
  /** Is offered each stretch of a drag by one finger. If it declines, the drag pans. */
  stroke(from: Point, to: Point, first: boolean): boolean;
  /** A second finger has come down: the drag so far was the start of a pinch. */
  cancelStroke(): void;
}

/** A press that moves less than this many pixels is a tap. */
const SLOP = 6;

/** Drag to pan, pinch or wheel to zoom, and tap. Returns what stops listening. */
export function listenForGestures(
  canvas: HTMLCanvasElement,
  { view, steer, tap, stroke, cancelStroke }: GestureHandlers,
): () => void {
  const fingers = new Map<number, Point>();
  let grip = { point: { x: 0, y: 0 }, middle: { x: 0, y: 0 }, spread: 0, scale: 1 };
  let dragged = false;
  /** Whether a second finger has come down since the first. */
  let pinched = false;

  function hand(): { middle: Point; spread: number } {
    const [a, b = a] = [...fingers.values()];
    return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }
  function takeGrip(): void {
    const { middle, spread } = hand();
    grip = { point: pointAt(view(), middle.x, middle.y), middle, spread, scale: view().scale };
  }
  function press({ pointerId, offsetX: x, offsetY: y, button }: PointerEvent): void {
    if (button !== 0) return;
    canvas.setPointerCapture(pointerId);
    if (fingers.size > 0 && dragged && !pinched) cancelStroke();
    pinched = fingers.size > 0;
    dragged = pinched;
    fingers.set(pointerId, { x, y });
    takeGrip();
  }
  function move({ pointerId, offsetX: x, offsetY: y }: PointerEvent): void {
    const last = fingers.get(pointerId);
    if (!last) return;
    const first = !dragged;
    fingers.set(pointerId, { x, y });
    const { middle, spread } = hand();
    dragged ||= Math.hypot(middle.x - grip.middle.x, middle.y - grip.middle.y) > SLOP;
    if (!dragged) return;
    const from = first ? grip.point : pointAt(view(), last.x, last.y);
    if (!pinched && stroke(from, pointAt(view(), x, y), first)) return;
    const scale = grip.scale * (grip.spread > 0 ? spread / grip.spread : 1);
    steer(pinned(view(), scale, grip.point, middle.x, middle.y));
  }
  function lift({ pointerId, type }: PointerEvent): void {
    if (!fingers.delete(pointerId)) return;
    if (fingers.size > 0) takeGrip();
    else if (!dragged && type === "pointerup") tap(grip.point);
  }
  function turn(event: WheelEvent): void {
    event.preventDefault();
    const { offsetX: x, offsetY: y, deltaY } = event;
    const { scale } = view();
    // At least a pixel, since large scales are whole numbers.
    const change = Math.max(scale >= 8 ? 1 : 0, scale * Math.min(0.2, Math.abs(deltaY) / 400));
    steer(pinned(view(), scale - Math.sign(deltaY) * change, pointAt(view(), x, y), x, y));
  }

  const listening = new AbortController();
  const { signal } = listening;
  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", lift, { signal });
  canvas.addEventListener("pointercancel", lift, { signal });
  canvas.addEventListener("wheel", turn, { signal, passive: false });
  return () => listening.abort();
}
