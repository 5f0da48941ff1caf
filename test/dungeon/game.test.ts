import { describe, expect, it } from "vitest";
import { dungeon, play } from "../../src/index.js";
import { landing, smellAt } from "../../src/worlds/dungeon/rules.js";
import { drawnDungeon, LAIR } from "../support/dungeons.js";
import { observe, scripted } from "../support/scripted.js";

const lair = drawnDungeon(LAIR);
const actions = (text) => text.split(", ");
const events = (text, seed) =>
  observe(dungeon.start(lair, seed), actions(text))
    .map(({ event }) => event)
    .join(" ");
const result = (text, seed) => play(dungeon, lair, scripted(...actions(text)), { seed });

/** The smell in every place, drawn as . for none, f for faint and P for pungent. */
function smells(map) {
  const letters = Array.from(
    map.exits,
    (_, cell) => ({ none: ".", faint: "f", pungent: "P" })[smellAt(map, map.otyughs, cell)],
  );
  return letters.join("").match(new RegExp(`.{${map.grid.cols}}`, "g"));
}

describe("smell", () => {
  it("travels along passages, tunnels counting as places", () => {
    expect(smells(lair)).toEqual([".fPPP", "..fPf", "..fPf", ".fPPP"]);
  });

  it("is pungent between two distant Otyughs, but faint from one reached by two routes", () => {
    const map = drawnDungeon(`
X---+---o---+---X
        |
S---+---o---o---+
            |   |
o---+---o---o---X
        |       |
o---+---o---o   E`);
    expect(smells(map)).toEqual(["PPPPP", "...fP", "..fPP", "....P"]);
  });

  it("lasts while an Otyugh is wounded, and ends when it dies", () => {
    const seen = observe(dungeon.start(lair), actions("m e, m e, s e 1, s e 1"));
    expect(seen.map(({ smell }) => smell)).toEqual(["faint", "pungent", "pungent", "none"]);
  });
});

describe("an arrow", () => {
  const { grid } = lair;
  it.each([
    ["flies straight through caves", [0, 0], 1, 4, [0, 4]],
    ["follows a tunnel's bend", [0, 1], 2, 1, [1, 0]],
    ["does not count tunnels", [2, 3], 3, 1, [3, 0]],
    ["can be shot from a tunnel", [2, 1], 1, 2, [2, 4]],
    ["is lost at a wall on the way", [0, 0], 1, 5, undefined],
    ["is lost at the shooter's own wall", [0, 0], 2, 1, undefined],
    ["does not turn in a cave", [1, 0], 1, 2, undefined],
  ])("%s", (_rule, from, heading, distance, cave) => {
    expect(landing(lair, grid.cell(...from), heading, distance)).toBe(cave ? grid.cell(...cave) : -1);
  });

  it("hits only at exactly its distance", () => {
    expect(events("p, s e 2, s e 4, s e 3, s e 3, s e 3")).toBe("picked miss miss wounded killed empty");
    expect(events("s e 3, s e 3, s e 3")).toBe("wounded killed miss");
  });

  it("may not be shot further than there are places", () => {
    expect(result("s e 20, s e 21")).toMatchObject({
      outcome: "failed",
      steps: 1,
      score: 6000,
      failure: { kind: "illegal-move" },
    });
    for (const text of ["s e 0", "s e 01", "s e", "s e ", "s x 1", "s é 1", "s e 1.5", "s e -1", "m e 1"]) {
      expect(result(text).failure.kind).toBe("nonsense");
    }
  });
});

describe("the player", () => {
  it("sees what lies here, and picks it all up", () => {
    const game = dungeon.start(lair);
    const here = { row: 0, col: 0, exits: "E", smell: "none" };
    expect([game.observation, game.step("p").observation, game.gems]).toEqual([
      { event: "start", ...here, quiver: 3, arrows: 1, diamonds: 2, rubies: 2, sapphires: 2 },
      { event: "picked", ...here, quiver: 4, arrows: 0, diamonds: 0, rubies: 0, sapphires: 0 },
      6,
    ]);
  });

  it("is eaten by an unhurt Otyugh", () => {
    expect(result("m e")).toMatchObject({ outcome: "eaten", steps: 3, score: 4000 });
  });

  it("escapes a wounded one half the time, with a new draw for each entry and none for a bump", () => {
    const seeds = Array.from({ length: 1000 }, (_, seed) => seed);
    const survivors = (text) => seeds.filter((seed) => result(`s e 3, ${text}, q`, seed).outcome === "quit");
    const once = survivors("m e, m e, m e");
    expect(Math.abs(once.length - 500)).toBeLessThan(50);
    expect(Math.abs(survivors("m e, m e, m e, m w, m e").length - 250)).toBeLessThan(50);
    expect(survivors("m n, m e, m n, m e, m e, m n")).toEqual(once);
    expect(events("s e 3, m n, m e, m e, m e", once[0])).toBe("wounded bumped moved moved escaped");
  });

  it("wins in the end cave, and pays for gems left", () => {
    const way = "s e 3, s e 3, m e, m e, m e, m s, p, m s, s s 1, s s 1, m s";
    expect(result(way)).toMatchObject({ outcome: "won", won: true, steps: 11, score: 71 });
    expect(result(`p, ${way}`).score).toBe(12);
  });

  it("is exhausted after 100 actions a place", () => {
    expect(result("p")).toMatchObject({ outcome: "exhausted", steps: 2000, score: 4000 });
  });

  it("has no arrows in a treasure hunt, and meets nobody in the end cave", () => {
    const game = dungeon.start(drawnDungeon(LAIR.replace("X", "o"), { otyughs: 0 }));
    const seen = observe(game, actions("s e 1, m e, m e, m e, m s, m s, m s"));
    expect([seen[0].event, game.outcome]).toEqual(["empty", "won"]);
  });
});
