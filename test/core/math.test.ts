import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { exp, log, logistic, power } from "../../src/core/math.js";

const expectNear = (own, engines) =>
  expect(Math.abs(own - engines)).toBeLessThanOrEqual(2 * Number.EPSILON * Math.abs(engines) + Number.MIN_VALUE);

it("exp and log agree with the engine's but for the last bits", () => {
  fc.assert(
    fc.property(fc.integer({ min: -745e6, max: 709e6 }), fc.constantFrom(1e6, 1e8, 1e15), (whole, scale) => {
      const x = whole / scale;
      expectNear(exp(x), Math.exp(x));
      expectNear(log(Math.exp(x)), Math.log(Math.exp(x)));
    }),
    { numRuns: 2000 },
  );
});

it("they keep the exact values, and the infinite ones", () => {
  expect([0, -Infinity, -800, 709.9, Infinity, Number.NaN].map(exp)).toEqual([1, 0, 0, Infinity, Infinity, Number.NaN]);
  expect([1, 0, -1, Infinity, Number.NaN].map(log)).toEqual([0, -Infinity, Number.NaN, Infinity, Number.NaN]);
  expect([-Infinity, 0, Infinity].map(logistic)).toEqual([0, 0.5, 1]);
  expect([power(0, 0), power(-3, 5), power(10, 22), power(0.75, 2)]).toEqual([1, -243, 1e22, 0.5625]);
});

const COMMENT = /\/\*.*?\*\/|\/\/[^\n]*/gs;
/** What ECMAScript fixes to the last bit, and whole powers of 2, which every engine gets exactly. */
const EXACT =
  /\b2 \*\* \d+\b(?!\.)|Math\.([A-Z\d_]+|abs|ceil|clz32|floor|fround|imul|max|min|round|sign|sqrt|trunc)\b/g;

it("the core and the worlds compute nothing that an engine may round in its own way", () => {
  const files = ["src/core", "src/worlds"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".ts"));
  const found = files.flatMap((path) => {
    const lines = readFileSync(path, "utf8").replace(COMMENT, "").split("\n");
    return lines
      .filter((line) => /\bMath\b|\*\*/.test(line.replace(EXACT, "")))
      .map((line) => `${path}: ${line.trim()}`);
  });
  expect(found, "Use src/core/math.ts").toEqual([]);
});
