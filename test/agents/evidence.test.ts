import { expect, it } from "vitest";
import { withEvidence } from "../../src/arena/agents/failures.js";

const ROWS = "\n[0, 0, 0]".repeat(200);

it.each([
  [
    "Python",
    `  File "bot.py", line 7\n    plan()\n\x1b[35mValueError\x1b[0m: no way in${ROWS}`,
    /line 7.*ValueError: no/s,
  ],
  ["Java", `Exception in thread "main" a.Lost: no way${ROWS}\n\tat Bot.act(Bot.java:7)`, /a\.Lost.*Bot\.java:7/s],
  ["C++", `terminate called after throwing an instance of 'Lost'\n  what():  no way${ROWS}`, /'Lost'.*no way/s],
])("a long exception of %s keeps the lines that name it", (_, exception, named) => {
  const log = `${"thinking\n".repeat(200)}${exception}`;
  const { message } = withEvidence({ kind: "crashed", message: "It exited." }, undefined, log);
  expect(message).toMatch(named);
  expect(message.split("\n").length).toBeLessThan(24);
});
