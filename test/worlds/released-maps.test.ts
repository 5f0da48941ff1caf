import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { dungeon, maze, vacuum } from "../../src/index.js";

/** Taken from version 1.0.0, by world, format and family. Never regenerate them: a course may keep only its seeds. */
const DIGESTS = {
  "maze maze any": "41a79d594fabb9cb",
  "maze maze perfect": "4f156c770e37038c",
  "maze maze looped": "eefece09539bb3ca",
  "maze maze seamless": "eee2d77921a6ff3a",
  "maze maze open": "df8b8e89df5f760d",
  "maze maze rooms": "c9307e7d96d563f9",
  "maze maze caves": "9ca685bb055fabad",
  "maze maze rubble": "1a8ef5f421f5e494",
  "vacuum house any": "9a2c755929d89505",
  "vacuum house hall": "7ee71de5a74d7150",
  "vacuum house flat": "30e35ca8ad025588",
  "vacuum house cluttered": "2ca4704e2b9c97ae",
  "vacuum house grotto": "e124b128c646801a",
  "vacuum house passages": "fe67b30e40b2c7e2",
  "vacuum plain any": "4394fa8df918323b",
  "vacuum plain hall": "a410b72d7e7465f3",
  "vacuum plain flat": "351fb3eb534389f4",
  "vacuum plain cluttered": "2fb03642a57f2c15",
  "vacuum plain grotto": "94d1bd7b0e84e03c",
  "vacuum plain passages": "ca3b2c3544162399",
  "dungeon dungeon any": "4a6a6a7dfeec3b4d",
  "dungeon dungeon classic": "e3bd95de8ca0ec82",
  "dungeon dungeon wrapping": "5a2de4043430e44e",
  "dungeon dungeon sparse": "b0469e3833ea68de",
  "dungeon dungeon crowded": "dfd3e32da4dcc88b",
  "dungeon dungeon hunt": "f3639b8444444b79",
};

it.each(Object.entries(DIGESTS))("generates the released maps: %s", (options, digest) => {
  const [name, format, family] = options.split(" ");
  const world = { maze, vacuum, dungeon }[name];
  const hash = createHash("sha256");
  for (const size of [undefined, 6, 7, 12, 33]) {
    for (let seed = 0; seed < 8; seed++) {
      hash.update(world.print(world.generate({ seed, size, format, family: family === "any" ? undefined : family })));
    }
  }
  expect(hash.digest("hex").slice(0, 16)).toBe(digest);
});

it.each([
  ["maze", { steps: 9 }, "6fa612c0e98b53af"],
  ["vacuum", { battery: 9 }, "46264754916addf1"],
  ["dungeon", { rows: 5 }, "85edf1b76028349d"],
])("generates the same hard maps, and the same with settings fixed: %s", (name, settings, digest) => {
  const world = { maze, vacuum, dungeon }[name];
  const hash = createHash("sha256");
  const add = (options) => {
    for (let seed = 0; seed < 4; seed++) hash.update(world.print(world.generate({ seed, ...options })));
  };
  for (const family of world.hardFamilies) for (const size of [undefined, 7]) add({ size, family, hard: true });
  add({ settings });
  expect(hash.digest("hex").slice(0, 16)).toBe(digest);
});
