import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { printReplay } from "../../src/core/contract/replay.js";
import { Referee } from "../../src/core/play/referee.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { decodeText } from "../../src/core/text/text.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse, drawnMaze, drawnPlainHouse } from "../support/maps.js";

const MAZE = drawnMaze(["#####", "#@ $#", "#####"], 4);
const HOUSE = drawnHouse(["WWWWW", "WD1 W", "WW2WW"], 8, 4);
const PLAIN = drawnPlainHouse(["#####", "#D1 #", "#####"], 8, 4);

const report = (steps, dirt, status, docked, score, log) =>
  `NumSteps = ${steps}\nDirtLeft = ${dirt}\nStatus = ${status}\nInDock = ${docked}\nScore = ${score}\nSteps:\n${log}\n`;
const plainReport = (mission, steps, dirt, exhausted, ...log) =>
  `Mission: ${mission}\nTotal number of steps: ${steps}\nTotal dirt left: ${dirt}\nBattery exhausted: ${exhausted}\nSteps log:\n${log.join("\n")}`;
const short = (text) => text.replace(/^(InDock|Score).*\n/gm, "");
const TRIP = ["Move: E", "Clean", "Move: W"];

describe("a maze output", () => {
  test.each(["R\nR\n!", "R\r\nR\r\n!\r\n", "R\rR\r!", "\uFEFFU\nB\nR\nR\n!\n\n", "L\nL\nR\nB\nX"])(
    "%j is true",
    (text) => {
      expect(maze.audit(MAZE, text).faults[0]).toBeUndefined();
    },
  );

  test.each([
    ["", { line: 1 }, "The file is empty"],
    ["R\n!", { line: 2, claimed: "!" }, "not on the treasure"],
    ["R\nR\nL\n!", { line: 3, step: 3, truth: "!" }, "the treasure is found at step 2"],
    ["R\nR\nX", { line: 3, claimed: "X", truth: "!" }, "the treasure is found at step 2"],
    ["U\nU\nX", { line: 3, claimed: "X" }, "after 2 of 4 steps"],
    ["U\nU\nU\nU\nU\nX", { step: 5, truth: "X" }, "the limit of 4 steps"],
    ["U\nU\nU\nU\n!", { claimed: "!", truth: "X" }, "without the treasure"],
    ["R\nR\n", { line: 3, truth: "!" }, "no mark"],
    ["R \nR\n!", { line: 1 }, "no white space"],
    ["R\n\nR\n!", { line: 2 }, "not a step"],
    ["R\nR\n!\nR", { line: 4 }, "follows the mark"],
  ])("%j is false", (text, fault, words) => {
    expect(maze.audit(MAZE, text).faults[0]).toMatchObject({ ...fault, message: expect.stringContaining(words) });
  });

  test("endless blank lines are not read to their end", () => {
    function* endless() {
      yield "R\nR\n!";
      while (true) yield "\n";
    }
    expect(maze.audit(MAZE, endless()).faults[0].message).toContain("follows the mark");
  });

  test("a fault draws the place", () => {
    expect(maze.audit(MAZE, "R\n!").end.drawing).toEqual(["# # # # #", "# S @ $ #", "# # # # #"]);
  });
});

describe("a vacuum report", () => {
  test.each([
    [HOUSE, report(3, 2, "FINISHED", "TRUE", 603, "EsWF"), "finished"],
    [HOUSE, report("03", 2, "FINISHED ", "TRUE", 603, "EsWF ").replace("NumSteps", "numsteps"), "finished"],
    [HOUSE, report(1, 3, "FINISHED", "FALSE", 3908, "EF"), "finished"],
    [HOUSE, report(4, 2, "DEAD", "FALSE", 2608, "Esss"), "dead"],
    [HOUSE, report(8, 3, "FINISHED", "TRUE", 908, "ssssssssF"), "finished"],
    [HOUSE, report(8, 3, "WORKING", "TRUE", 908, "ssssssss"), "working"],
    [HOUSE, report(8, 3, "WORKING", "TRUE", 2916, "ssssssss"), "failed"],
    [HOUSE, report(2, 2, "WORKING", "FALSE", 2916, "Es"), "failed"],
    [HOUSE, short(report(3, 2, "FINISHED", "TRUE", 603, "EsWF")), "finished"],
    [
      HOUSE,
      short(report(3, 2, "FINISHED", "TRUE", 603, "EsWF")).replaceAll("\n", `${" ".repeat(300)}\r\n`),
      "finished",
    ],
    [HOUSE, short(report(8, 3, "WORKING", "TRUE", 908, "ssssssss")), "working"],
    [HOUSE, short(report(4, 2, "DEAD", "FALSE", 2608, "Esss")), "dead"],
    [PLAIN, plainReport("Success", 3, 0, "False", ...TRIP), "finished"],
    [PLAIN, plainReport("Failure", 1, 1, "False", "Charge"), "finished"],
  ])("%# is true", (house, text, outcome) => {
    expect(vacuum.audit(house, text)).toMatchObject({ faults: [], ending: { outcome } });
  });

  test.each([
    [HOUSE, report(4, 2, "FINISHED", "TRUE", 603, "EsWF"), { line: 1, figure: "NumSteps", claimed: "4", truth: "3" }],
    [HOUSE, report(3, 0, "FINISHED", "TRUE", 603, "EsWF"), { figure: "DirtLeft", truth: "2" }],
    [HOUSE, report(3, 2, "FINISHED", "TRUE", 603, "EsW"), { figure: "Status", truth: "WORKING" }],
    [HOUSE, report(3, 2, "FINISHED", "FALSE", 603, "EsWF"), { figure: "InDock", truth: "TRUE" }],
    [HOUSE, report(3, 2, "FINISHED", "TRUE", 3, "EsWF"), { line: 5, figure: "Score", truth: "603" }],
    [HOUSE, report(3, 2, "WORKING", "TRUE", 603, "EsW"), { figure: "Score", truth: "2916" }],
    [HOUSE, report(0, 0, "DEAD", "TRUE", 0, "ENF"), { line: 7, step: 2, message: /north into a wall/ }],
    [HOUSE, report(0, 0, "DEAD", "TRUE", 0, "EssWsE"), { step: 6, message: /with an empty battery/ }],
    [HOUSE, report(0, 0, "DEAD", "TRUE", 0, "EsssW"), { step: 5, message: /battery died at step 4/ }],
    [HOUSE, report(0, 0, "DEAD", "TRUE", 0, "sssssssss"), { step: 9, message: /limit of 8 steps/ }],
    [HOUSE, report(0, 0, "DEAD", "TRUE", 0, "Fs"), { step: 1, message: /ended after 0 steps, with F/ }],
    [HOUSE, report(0, 0, "DEAD", "TRUE", 0, "Ex"), { step: 2, claimed: "x" }],
    [HOUSE, report(0, 0, "DEAD", "TRUE", 0, "E\nW"), { line: 8, message: /follows the line of steps/ }],
    [HOUSE, plainReport("Success", 3, 0, "False", ...TRIP), { line: 1, message: /is "NumSteps = <value>"/ }],
    [HOUSE, "NumSteps = 3\n", { line: 2, message: /the file ends/ }],
    [PLAIN, plainReport("Failure", 3, 0, "False", ...TRIP), { figure: "Mission", truth: "Success" }],
    [PLAIN, plainReport("Success", 3, 0, "True", ...TRIP), { figure: "Battery exhausted", truth: "False" }],
    [PLAIN, plainReport("Failure", 1, 1, "False", "Clean"), { line: 6, step: 1, truth: "Charge" }],
    [PLAIN, plainReport("Success", 4, 0, "False", ...TRIP, "Charge"), { line: 9, step: 4, message: /house clean/ }],
  ])("%# is false", (house, text, { message = /./, ...fault }) => {
    expect(vacuum.audit(house, text).faults[0]).toMatchObject({ ...fault, message: expect.stringMatching(message) });
  });

  test.each([
    ["on the line of their heading", (steps) => `Steps: ${steps}`, "steps-on-another-line"],
    ["in words", (steps) => `Steps:\n${steps.replaceAll("s", "Stay")}`, "step-spelling"],
    ["in words with commas", (steps) => `Steps:\n${steps.replaceAll("s", "stay, ")}`, "step-spelling"],
  ])("a thousand steps %s are all taken", (_, written, kind) => {
    const text = `NumSteps = 1000\nDirtLeft = 1\nStatus = FINISHED\n${written(`${"s".repeat(1000)}F`)}`;
    expect(vacuum.audit(drawnHouse(["D1"], 2000, 4), text).faults).toMatchObject([{ kind }]);
  });

  test("steps that outrun the battery get its figures, and the slowest rate that explains them", () => {
    const house = drawnHouse(["D9"], 100, 4);
    const text = report(11, 5, "FINISHED", "TRUE", 1511, "EssWsssEssWF");
    const { message, explainedBy } = vacuum.audit(house, text).faults[0];
    expect(message).toContain("The battery holds 4, a step off the dock takes 1, and a stay on it adds 0.2.");
    expect(message).toContain("after 7 steps, where 3 stays had left it with 0");
    expect(explainedBy[0]).toBe("charge=1/2");
    expect(vacuum.audit(house, text, { rules: { charge: "1/2" } }).faults).toEqual([]);
    expect(vacuum.audit(house, text.replace("EssW", "EssssW")).faults[0].message).toContain(
      "No rate of charging explains",
    );
  });

  test.each([
    ["1/20", 14],
    ["1/20:down", 20],
    ["1/20:up", 10],
    ["1/1", 1],
    ["3", 7],
    ["0.1", 200],
  ])("at the rate %s, a battery of 30 gains 20 in %i stays", (rate, stays) => {
    const house = drawnPlainHouse(["#####", "#D 1#", "#####"], 1000, 30);
    const drain = ["Move: E", ...Array(28).fill("Clean"), "Move: W"];
    const after = (count) => plainReport("Failure", 0, 0, "False", ...drain, ...Array(count).fill("Charge"));
    const battery = (count) => vacuum.audit(house, after(count), { rules: { charge: rate } }).game.battery;
    expect(battery(stays - 1)).toBeLessThan(20);
    expect(battery(stays)).toBeGreaterThanOrEqual(20);
  });
});

describe.each([
  ["maze", maze, MAZE, "URDLB"],
  ["house", vacuum, HOUSE, "EEWWsssSNF"],
  ["plain", vacuum, PLAIN, "EEWWsssNF"],
])("any %s output", (_name, world, map, letters) => {
  /** What our own program writes for these answers. An agent that runs out of them has crashed. */
  function written(answers) {
    let text = "";
    const referee = new Referee(world, map);
    const reporter = referee.addSpectator(world.report(referee.game, (piece) => (text += piece)));
    for (const answer of answers) if (!referee.over) referee.take(answer);
    if (!referee.over) referee.game.fail({ kind: "crashed", message: "" });
    return reporter.finish() ? text : undefined;
  }
  const trueFiles = fc
    .array(fc.constantFrom(...letters), { maxLength: 12, size: "max" })
    .map(written)
    .filter(Boolean);
  const noise = fc.oneof(
    fc.uint8Array().map(decodeText),
    fc.string({ unit: fc.constantFrom(...`${letters}\r\n!X0 =:`) }),
  );
  const damagedFiles = fc
    .tuple(trueFiles, fc.nat(120), fc.nat(4), noise)
    .map(([text, at, cut, junk]) => text.slice(0, at % text.length) + junk + text.slice((at % text.length) + cut));

  test("that our own program writes is true, even of an agent that failed", () => {
    fc.assert(
      fc.property(trueFiles, (text) => world.audit(map, text).faults[0] === undefined),
      { numRuns: 500 },
    );
  });

  test("gives a verdict that is safe to print and a replay that opens, whatever its bytes", () => {
    const property = fc.property(fc.oneof(noise, damagedFiles), (text) => {
      const { faults, replay } = world.audit(map, text, { record: "fuzz" });
      expect(faults[0]?.message ?? "").not.toMatch(/\p{Cc}/u);
      expect(readReplay(printReplay(replay), WORLDS).ok).toBe(true);
    });
    fc.assert(property, { numRuns: 1000 });
  });

  test("gives the same verdict with CRLF, and in pieces", () => {
    const property = fc.property(fc.oneof(trueFiles, damagedFiles), (raw) => {
      const text = raw.replaceAll("\r", "");
      expect(world.audit(map, text.replaceAll("\n", "\r\n").split("")).faults[0]).toEqual(
        world.audit(map, text).faults[0],
      );
    });
    fc.assert(property, { numRuns: 300 });
  });
});
