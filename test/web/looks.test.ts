import { expect, it } from "vitest";
import { corridor } from "../../examples/corridor/index.js";
import { renderText, textLegend } from "../../src/core/play/render-text.js";
import { tileOf } from "../../src/web/timeline/frame.js";
import { Tracker } from "../../src/web/timeline/tracker.js";

it("a world may have any number of props, and several in a cell", () => {
  const props = Array.from({ length: 300 }, (_, i) => ({ label: `prop ${i}`, glyph: String(i % 10), sprite: [] }));
  const scene = corridor.watch(corridor.start({ length: 299, start: 0, door: 1 }));
  scene.looks = { ...scene.looks, props };
  scene.propsAt = (cell) => [{ look: props[cell + 1] }, { look: props[cell] }];
  const frame = new Tracker(scene).now();
  for (let cell = 0; cell < 299; cell++)
    expect(tileOf(frame, frame.stateAt(cell)).props).toEqual([props[cell + 1], props[cell]]);
  expect(renderText(scene, { rows: 1, cols: 4 })).toEqual(["@ 1 2 3"]);
});

it("a terminal's legend follows from the looks", () => {
  const { looks } = corridor.watch(corridor.start(corridor.generate({ seed: 1 })));
  const paint = (text, style) => `${style.join("+")}(${text})`;
  expect(textLegend(looks, ["floor"], { fog: true, paint })).toEqual([
    "bold+cyan(@) you",
    "D door",
    ". floor",
    "dim(·) unseen",
  ]);
});
