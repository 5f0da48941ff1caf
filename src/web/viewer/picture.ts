import type { View } from "../board/camera.js";
import { paint } from "../board/paint.js";
import type { Style } from "../board/painter.js";
import { FONT } from "../board/painter.js";
import { download } from "../files/download.js";
import type { Frame } from "../timeline/frame.js";

export interface Panel {
  readonly caption: string;
  readonly frame: Frame;
  readonly style: Style;
  readonly view: View;
}

const SHARPNESS = 2;
const GAP = 16;
const CAPTION_HEIGHT = 36;

/** Saves the boards as they are shown, side by side under their captions. */
export function savePicture(name: string, panels: readonly Panel[]): void {
  const { width, height } = panels[0].view;
  const canvas = document.createElement("canvas");
  canvas.width = SHARPNESS * ((width + GAP) * panels.length - GAP);
  canvas.height = SHARPNESS * (height + CAPTION_HEIGHT);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = panels[0].style.palette.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(SHARPNESS, SHARPNESS);
  context.translate(0, CAPTION_HEIGHT);
  context.font = `600 15px ${FONT}`;
  context.textAlign = "center";
  for (const { caption, frame, style, view } of panels) {
    context.fillStyle = style.palette.ink;
    context.fillText(caption, width / 2, -10, width - 24);
    paint(context, frame, style, view);
    context.translate(width + GAP, 0);
  }
  canvas.toBlob((picture) => picture && download(`${name}.png`, picture));
}
