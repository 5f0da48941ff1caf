import "./support.js";
import { join } from "node:path";
import { expect, test } from "vitest";
import { corridor } from "../../examples/corridor/index.js";
import { scratch } from "../support/cli.js";
import { FAILED_SCORE, playSpec } from "./support.js";

const playModule = (files, options) => playSpec(join(scratch(files), Object.keys(files)[0]), options);
const atSecondStep = (code) =>
  `let turns = 0;\nexport default () => ({\n  act() { if (turns++ === 0) return "s"; ${code} } });`;

test.for([
  ["never loads", "await new Promise(() => setInterval(() => {}, 1000));", { startup: 0.3 }, "timeout", "first answer"],
  ["loops for ever", atSecondStep("for (;;);"), { step: 0.2 }, "timeout", "After 1 step"],
  ["throws", atSecondStep("throw new Error('lost');"), {}, "crashed", /Error: lost\n +at .*bot\.ts:3:\d+\)$/],
  ["throws after a long log", atSecondStep("console.log('x'.repeat(5e6)); throw 'lost';"), {}, "crashed", /'lost'$/],
  ["throws as it loads", "throw 'early';", {}, "crashed", "early"],
  ["overflows its stack", atSecondStep("return this.act();"), {}, "crashed", "Maximum call stack"],
  ["exits early", atSecondStep("process.exit();"), {}, "exited", "After 1 step"],
  ["does not compile", "export default (;", {}, "cannot-start", 'bot.ts:1:17: Unexpected ";"'],
  ["imports what is not there", "import './gone.js';", {}, "cannot-start", 'Could not resolve "./gone.js"'],
  ["exports no agent", "export const x = 1;", {}, "cannot-start", "default export must be a function"],
  ["makes no agent", "export default () => {};", {}, "crashed", "must return an object with an act method"],
  ["returns nothing", atSecondStep(""), {}, "nonsense", '"undefined" is not an action'],
  ["returns two actions", atSecondStep("return 's\\ns';"), {}, "nonsense", "is not an action"],
  ["returns a promise", atSecondStep("return Promise.resolve('s');"), {}, "nonsense", "Promise"],
  ["walks into a wall", atSecondStep("return 'N';"), {}, "illegal-move", "into a wall"],
  ["returns an endless line", atSecondStep("return 'x'.repeat(1e6);"), {}, "long-line", "After 1 step"],
  ["floods its log", atSecondStep("for (;;) console.log('x'.repeat(1e5));"), { step: 2 }, "flooded", "xxx"],
  ["eats memory", atSecondStep("for (const a = []; ; ) a.push(Array(1e5).fill(1));"), { memory: 150 }, "memory", "150"],
])("a module that %s loses its game", async ([, source, limits, kind, message]) => {
  const { outcome, score, failure } = await playModule({ "bot.ts": source }, limits);
  expect({ outcome, score, kind: failure.kind }).toEqual({ outcome: "failed", score: FAILED_SCORE, kind });
  expect(failure.message).toMatch(message);
  expect(failure.message).not.toMatch(/cache|module-host/);
});

test("a module may print, remark, and use fogwalk, its own imports and its own files", async () => {
  const { outcome, steps, replay } = await playModule({
    "my bot é.ts": `
      import { readFileSync } from "node:fs";
      import { type VacuumAgent, vacuum } from "fogwalk";
      import { lettersOf } from "./helper.js";
      const moves = lettersOf(readFileSync(new URL("moves.txt", import.meta.url), "utf8"));
      const agent: VacuumAgent = () => ({
        act(_, remark) {
          console.log("N");
          process.stdout.write("N\\n");
          remark?.(vacuum.name);
          return moves.shift();
        },
      });
      export default agent;`,
    "helper.ts": "export const lettersOf = (text: string) => [...text];",
    "moves.txt": "EEsssWWF",
  });
  expect({ outcome, steps }).toEqual({ outcome: "finished", steps: 7 });
  expect(replay.remarks[0]).toEqual([0, "vacuum"]);
});

test("a module may be CommonJS", async () => {
  const source = 'require("node:fs"); module.exports = require("fogwalk").vacuum.agents.random;';
  expect(await playModule({ "bot.cjs": source })).toEqual(await playSpec("bot=random"));
});

test("a module plays a world that the arena has never heard of", async () => {
  const source = "export default () => ({ act(seen) { throw JSON.stringify(seen); } });";
  const map = corridor.generate({ seed: 1 });
  const { failure } = await playModule({ "bot.js": source }, { world: corridor, map });
  expect(failure.message).toContain(JSON.stringify(corridor.start(map).observation));
});
