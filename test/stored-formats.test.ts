import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { dungeon, readReplay } from "../src/index.js";

// Users hold files like these. If a test here fails, mend the code: never the fixture.
// The match folder beside them is opened by match/stored.slow.test.ts.
const stored = (name, version = 1) => readFileSync(new URL(`fixtures/v${version}/${name}`, import.meta.url), "utf8");
const marked = (layer) => [...layer.keys()].filter((cell) => layer[cell]);

describe("files of version 1", () => {
  it("a replay opens with the same luck: eight escapes in a row", () => {
    expect(readReplay(stored("replay.json"))).toMatchObject({
      ok: true,
      replay: { agent: "daredevil", seed: 462, remarks: [[1, "A long shot, “déjà vu”"]] },
      game: { outcome: "won", steps: 22, score: 22 },
    });
  });

  it("a .dungeon file opens as the same dungeon", () => {
    const { map, warnings } = dungeon.parse(stored("wrapping.dungeon"));
    const { settings, start, end, exits, treasure, arrows, otyughs } = map;
    expect({
      warnings,
      settings,
      start,
      end,
      exits: [...exits],
      layers: [treasure, arrows, otyughs].map(marked),
    }).toEqual({
      warnings: [],
      settings: { rows: 4, cols: 6, interconnectivity: 6, percent: 30, wrap: true, otyughs: 5 },
      start: 11,
      end: 20,
      exits: [14, 8, 3, 15, 11, 14, 15, 14, 12, 1, 6, 11, 13, 3, 15, 10, 9, 6, 9, 2, 13, 4, 6, 11],
      layers: [
        [6, 7, 9, 20, 21],
        [6, 9, 10, 11, 12, 15, 20, 22],
        [1, 4, 12, 20, 23],
      ],
    });
  });
});

describe("files of version 2", () => {
  it("a replay opens under its own rules", () => {
    expect(readReplay(stored("replay.json", 2))).toMatchObject({
      ok: true,
      replay: { version: 2, agentSeed: 9, rules: { charge: "2.5" } },
      game: { outcome: "finished", won: true },
    });
  });
});
