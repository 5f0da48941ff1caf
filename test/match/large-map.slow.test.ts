import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { MAX_CELLS } from "../../src/core/limits.js";
import { agents, workshop } from "./support.js";

/** The most memory that a process and each of its children has had so far, in MB, by process id. */
function peaksOf(pid) {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    const peakOf = (id) => (/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1] * 1024) / 1e6;
    return Object.fromEntries([pid, ...children].map((id) => [id, peakOf(id)]));
  } catch {
    // It has just ended.
    return {};
  }
}

test.skipIf(process.platform !== "linux")(
  "no process of a match takes 512 MB for the tallest maze",
  async () => {
    const tall = `Tall\nMaxSteps = 9\nRows = ${MAX_CELLS}\nCols = 1\n@\n$\n`;
    const { start, results } = workshop({ "tall.maze": tall });
    const match = start(["match", "tall.maze", ...agents("baseline"), "--out", "out"]);
    const peaks = {};
    const timer = setInterval(() => Object.assign(peaks, peaksOf(match.pid)), 20);
    onTestFinished(() => clearInterval(timer));
    expect([await match.ended, results().length]).toEqual([0, 1]);
    expect(Object.keys(peaks).length).toBeGreaterThan(1);
    expect(Math.max(...Object.values(peaks))).toBeLessThan(512);
  },
  300_000,
);
