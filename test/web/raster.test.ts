import { expect, it } from "vitest";
import { PALETTES } from "../../src/core/contract/palette.js";
import { printReplay } from "../../src/core/contract/replay.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { rasterise } from "../../src/web/board/raster.js";
import { Timeline } from "../../src/web/timeline/timeline.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse } from "../support/maps.js";
import { scripted } from "./games.js";

/** Each cell as a letter, the same for the same colour. */
function pattern(style) {
  const replay = scripted(vacuum, drawnHouse(["WD 3 3W"]), "E,E,W,W,F");
  const frame = new Timeline(readReplay(printReplay(replay), [vacuum])).at(4);
  const range = { firstRow: 0, endRow: 1, firstCol: 0, endCol: 7 };
  const { pixels } = rasterise(frame, { palette: PALETTES.light, player: "#0000ff", trail: true, ...style }, range);
  const colours = [...new Set(pixels)];
  return Array.from(pixels, (pixel) => "abcdefg"[colours.indexOf(pixel)]).join("");
}

it.each([
  [{ fog: "thick" }, "abbcddd"],
  [{ fog: "thin" }, "abbcdef"],
  [{ fog: "none" }, "abbcdca"],
  [{ fog: "none", trail: false }, "abbcbca"],
  [{ fog: "none", hottest: 2 }, "abbcdea"],
])("from afar, %o tells cells apart as %s", (style, expected) => {
  expect(pattern(style)).toBe(expected);
});
