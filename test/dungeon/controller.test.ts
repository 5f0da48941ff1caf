import { Readable } from "node:stream";
import { describe, expect, it } from "vitest";
import { DungeonController, dungeon } from "../../src/index.js";
import { drawnDungeon, LAIR } from "../support/dungeons.js";

const lair = drawnDungeon(LAIR);
const WIN = "p s e 3 s e 3 m e m e m e m s m s s s 1 s s 1 m s";

async function played(input, { map = lair, ...options } = {}) {
  const game = dungeon.start(map);
  let text = "";
  await new DungeonController(game, input, {
    write: (more) => {
      text += more;
    },
  })
    .configure(options)
    .run();
  return { game, text };
}

describe("the dungeon controller", () => {
  it("says what happened and what is sensed, and ends with the result and the gems", async () => {
    const { text } = await played("p m e q");
    expect(text.slice(text.indexOf("You are in"))).toBe(`\
You are in a cave at row 0, column 0. The only exit is east.
You see 2 diamonds, 2 rubies, 2 sapphires and an arrow.
You carry 3 arrows and no gems.
Will you move, pick, shoot, hint or quit (m, p, s, h, q)? p

You pick up 2 diamonds, 2 rubies, 2 sapphires and an arrow.
You are in a cave at row 0, column 0. The only exit is east.
You carry 4 arrows, 2 diamonds, 2 rubies and 2 sapphires.
Will you move, pick, shoot, hint or quit (m, p, s, h, q)? m
Which way (n, e, s, w)? e

You go east into a cave.
You are in a cave at row 0, column 1. Exits lead east, south and west.
You catch a faint, foul smell.
You carry 4 arrows, 2 diamonds, 2 rubies and 2 sapphires.
Will you move, pick, shoot, hint or quit (m, p, s, h, q)? q

You turn back.

Result: quit, after 3 actions.
Gems: 2 diamonds, 2 rubies and 2 sapphires (6 of 6).
`);
  });

  it("plays a whole game, however its words are spelt, spaced or cut up", async () => {
    const { game, text } = await played(WIN);
    expect([game.outcome, game.steps]).toEqual(["won", 11]);
    for (const told of ["wounded an Otyugh", "killed an Otyugh", "This is the end cave"]) expect(text).toContain(told);
    const bytes = Readable.from(
      [...Buffer.from(`\uFEFF${WIN.replaceAll(" ", "\r\n\t")}`)].map((byte) => Uint8Array.of(byte)),
    );
    expect((await played(bytes)).text).toBe(text);
    expect(
      (await played(WIN.replaceAll("m e", "Move EAST").replace("p", "pick").replace("s e", "shoot E"))).game.outcome,
    ).toBe("won");
  });

  it("names a bad word, and asks the same question again", async () => {
    const { game, text } = await played("dance n s up e 0 21 2.5 3");
    expect(text).toContain(`? dance
"dance" is not a command.
Will you move, pick, shoot, hint or quit (m, p, s, h, q)? n
"n" is not a command. To go north, type: m n
Will you move, pick, shoot, hint or quit (m, p, s, h, q)? s
Which way (n, e, s, w)? up
"up" is not a direction.
Which way (n, e, s, w)? e
How many caves away (1 to 20)? 0
"0" is not a distance from 1 to 20.
`);
    expect([game.quiver, game.steps]).toEqual([2, 2]);
  });

  it.each([
    ["m n", "There is no passage north"],
    ["p p", "There is nothing to pick up."],
    ["s n 1 s n 1 s n 1 s n 1", "your quiver is empty"],
    ["m e m e m e", "You are eaten.\n\nResult: eaten"],
  ])("tells the player what %j did", async (input, told) => {
    expect((await played(input)).text).toContain(told);
  });

  it.each(["", "m", "s e", "m q p"])("quits cleanly on %j", async (input) => {
    expect((await played(input)).game).toMatchObject({ outcome: "quit", steps: 1, quiver: 3 });
  });

  it("gives a hint, which costs no action", async () => {
    const { game, text } = await played("h");
    expect(text).toContain("The champion would pick up what lies here (p). The chance that it is fatal: 0%.");
    expect(game.steps).toBe(1);
  });

  it.each(["help", "?", "m HELP", "s e ?"])(
    "lists the commands on %j, and asks the same question again",
    async (input) => {
      const { game, text } = await played(input);
      expect(text).toMatch(/\n(.+\?) (help|\?)\nm n +move north.*\np +pick.*\ns e 2 [^?]+\?[^?]+\n\1 \n/i);
      expect(game.steps).toBe(1);
    },
  );

  it.each([
    ["\u001b[A", " To go north, type: m n"],
    ["\u001b[D\u001b[D", " To go west, type: m w"],
    ["m \u001bOB", " For south, type: s"],
    ["s \u001b[1;5C", " For east, type: e"],
    ["s e \u001b[C", ""],
  ])("says what to type in place of the arrow key in %j", async (input, advice) => {
    expect((await played(input)).text).toContain(`The arrow keys do nothing here.${advice}\n`);
  });

  it("shows the start under any smell", async () => {
    const map = { ...lair, treasure: lair.treasure.map(() => 0), arrows: lair.arrows.map(() => 0), start: 1 };
    const { text } = await played("m w", { map, terminal: () => ({ rows: 9, cols: 9 }) });
    expect(text).toContain("You catch a faint, foul smell.");
    expect(text).toContain("@───S");
  });

  it("explains every mark that it draws, in lines that fit the terminal", async () => {
    const { text } = await played(WIN, { terminal: () => ({ rows: 9, cols: 10 }) });
    const turns = [...text.matchAll(/\n\n((?: .*\n+)+)(@ you.*\n(?:.+\n)*)/g)];
    expect(turns.length).toBeGreaterThan(10);
    for (const [, drawing, legend] of turns) {
      const explained = legend.split(/ {3}|\n/).map((entry) => entry[0]);
      expect(explained).toEqual(expect.arrayContaining(drawing.match(/[^\s─│]/g)));
      for (const line of legend.split("\n")) expect(line.length).toBeLessThanOrEqual(40);
    }
  });

  it("sets a person no limit on actions", async () => {
    expect((await played(`${"p ".repeat(2100)}${WIN}`)).game.outcome).toBe("won");
  });

  it("draws what has been explored on a terminal, and all of it at the end", async () => {
    const { text } = await played(["m e\n", "m s\n"], { terminal: () => ({ rows: 9, cols: 9 }) });
    const [before, after] = text.split("You turn back")[0].split("You go south");
    expect(before).toContain("  $───~───·   ·   ·\n      │\n  ·───@   ·   ·   ·\n\n  ·   ·");
    expect(before).not.toMatch(/─X|Which way/);
    expect(after).toContain("  $───~───o───X───o");
  });

  it("shows a treasure hunt whole, and has no shooting", async () => {
    const { text } = await played("s", {
      map: drawnDungeon(LAIR.replace("X", "o").replaceAll(">", "-"), { otyughs: 0 }),
    });
    expect(text.split("You are in")[0]).toContain("  o   o───+───E───o");
    expect(text).toContain("E end (row 3, column 3)");
    expect(text).toContain(
      'You carry no gems.\nWill you move, pick, hint or quit (m, p, h, q)? s\n"s" is not a command. There is no shooting',
    );
  });
});
