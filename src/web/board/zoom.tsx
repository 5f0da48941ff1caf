import type { JSX, RefObject } from "preact";
import { Button } from "../ui/controls.js";
import { KeyNote } from "../ui/key-help.js";
import { useKeys } from "../ui/keys.js";
import { type Camera, pinned, pointAt, type View } from "./camera.js";

export interface ZoomProps {
  readonly camera: Camera;
  readonly shown: RefObject<View | undefined>;
  /** The camera that the reset button brings back. */
  readonly home: Camera;
  /** For a board with no actor, whose arrow keys have another use. */
  readonly zoomOnly?: boolean;
  onCamera(camera: Camera): void;
}

const ZOOM = 1.5;
const PANS = {
  "Shift+ArrowUp": [0, -1],
  "Shift+ArrowRight": [1, 0],
  "Shift+ArrowDown": [0, 1],
  "Shift+ArrowLeft": [-1, 0],
};

export function Zoom({ camera, shown, home, zoomOnly, onCamera }: ZoomProps): JSX.Element {
  const zoom = (factor: number): void => onCamera({ ...camera, scale: (shown.current?.scale ?? 1) * factor });
  const pan = (across: number, down: number): void => {
    const view = shown.current as View;
    const point = pointAt(view, view.width * (0.5 + across / 5), view.height * (0.5 + down / 5));
    onCamera(pinned(view, view.scale, point, view.width / 2, view.height / 2));
  };
  useKeys(zoomOnly ? [] : Object.keys(PANS), (key) => pan(...(PANS[key as keyof typeof PANS] as [number, number])), {
    repeats: true,
  });
  const following = camera.centre === undefined;
  return (
    <div class="group zoom">
      <Button icon="zoomOut" label="Zoom out" keys={["-"]} repeats onPress={() => zoom(1 / ZOOM)} />
      <Button icon="zoomIn" label="Zoom in" keys={["+", "="]} repeats onPress={() => zoom(ZOOM)} />
      <Button icon="fit" label="Reset the zoom" keys={["0"]} onPress={() => onCamera(home)} />
      {!zoomOnly && <KeyNote use="Pan" keys="Shift arrows" />}
      {!zoomOnly && (
        <Button
          icon="follow"
          label="Follow the player"
          keys={["c"]}
          pressed={following}
          onPress={() => (following ? pan(0, 0) : onCamera({ scale: camera.scale }))}
        />
      )}
    </div>
  );
}
