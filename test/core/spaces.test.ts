import { describe, expect, it } from "vitest";
import { SIDE_LETTERS } from "../../src/core/grid/grid.js";
import { Referee } from "../../src/core/play/referee.js";
import { dungeon, vacuum } from "../../src/index.js";
import { WORLDS } from "../../src/worlds/index.js";

function holds(field, value, briefing) {
  if (field.type === "boolean") return typeof value === "boolean";
  if (field.type !== "integer") return (field.values ?? SIDE_LETTERS).includes(value);
  return Number.isInteger(value) && value >= field.min && value <= (briefing[field.atMost] ?? field.max);
}

describe("a world's spaces", () => {
  it.each(WORLDS)("hold every briefing and observation of the $name", (world) => {
    for (const family of world.families) {
      const referee = new Referee(world, world.generate({ seed: 1, family, size: 7 }));
      const strays = (fields, values) =>
        Object.keys({ ...fields, ...values }).filter((key) => !holds(fields[key], values[key], referee.briefing));
      const found = strays(world.spaces.briefing, referee.briefing);
      const turn = referee.attach(world.agents.baseline);
      for (; !referee.over; turn()) found.push(...strays(world.spaces.observation, referee.game.observation));
      expect(found).toEqual([]);
    }
  });

  it("list and describe the actions", () => {
    expect(dungeon.spaces.actions.list(1).join()).toBe("m n,m e,m s,m w,p,s n 1,s e 1,s s 1,s w 1,q");
    expect(dungeon.spaces.actions.describe()).toBe("m <n|e|s|w>, p, s <n|e|s|w> <distance> and q");
    expect(vacuum.spaces.actions.describe()).toBe("N, E, S, W, s (stay) and F (finish)");
  });

  it.each(["", "m", "m x", "m n 1", "m  n", "p 1", "s n", "s n 0", "s n 01", "s n -1", "s n 1.5", "s n 1 ", "S n 1"])(
    "do not take %j for a dungeon's action",
    (text) => expect(dungeon.spaces.actions.contains(text)).toBe(false),
  );
});
