// A whole vacuum program for both formats, as a student might write it. It shares no code with fogwalk.
// usage: vacuum.mjs <manner> <house-file> [output-file], where the manner is "right", "other-side" or one mistake.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const [manner, input, named] = process.argv.slice(2);
/** Takes the other side of every point that the courses leave open, and names its files in its own way. */
const otherSide = manner === "other-side";
const output = named ?? (otherSide ? "house-MyAlgorithm.txt" : `output_${basename(input)}`);
if (otherSide) writeFileSync("trace.txt", "started\n");

function refuse(why) {
  if (otherSide) writeFileSync("house.error", why);
  else console.error(why);
  if (manner === "leaves-empty-output") writeFileSync(output, "");
  process.exit(otherSide ? 0 : 1);
}

if (!existsSync(input)) refuse("No such file.");
const text = readFileSync(input, "utf8");
const plain = text.includes("max_steps");
const setting = (key) => Number(text.match(RegExp(`^${key} *= *(\\d+)$`, "m"))?.[1] ?? refuse(`Bad ${key}.`));
const [maxSteps, size] = (plain ? ["max_steps", "max_battery_steps"] : ["MaxSteps", "MaxBattery"]).map(setting);
const body = text.split("\n").slice(plain ? 3 : 5, -1);
const [rows, cols] = plain ? [body.length, body[0].length] : [setting("Rows"), setting("Cols")];
const cells = Array.from({ length: rows }, (_, row) => [...(body[row] ?? "").padEnd(cols).slice(0, cols)]).flat();
if (cells.filter((char) => char === "D").length !== 1) refuse("There must be one dock.");
if (plain && cells.some((char) => !/[#D \d]/.test(char))) refuse("Wrong character.");
const dirt = cells.map((char) => Number(char) || 0);

// Only its output is graded, so this robot simply looks at the map.
const ways = new Map([[cells.indexOf("D"), ""]]);
for (const [cell, way] of ways) {
  const col = cell % cols;
  const beside = { N: cell - cols, E: col + 1 < cols ? cell + 1 : -1, S: cell + cols, W: col > 0 ? cell - 1 : -1 };
  for (const [move, next] of Object.entries(beside)) {
    if (cells[next] && cells[next] !== (plain ? "#" : "W") && !ways.has(next)) ways.set(next, way + move);
  }
}

// The battery is kept in twentieths.
const rates = {
  "whole-number-charging": 20 * Math.floor(size / 20),
  "foresees-whole-number-charging": 20 * Math.floor(size / 20),
  "one-unit-charging": 20,
  "instant-charging": 20 * size,
};
let battery = 20 * size;
let log = "";
for (const [cell, way] of ways) {
  while (dirt[cell] > 0 && 2 * way.length < size) {
    if (manner.startsWith("foresees") && rates[manner] === 0 && log) break;
    for (; battery < 20 * size && log.length < maxSteps; log += "c") {
      battery = Math.min(20 * size, battery + (rates[manner] ?? size));
    }
    const stays = Math.min(dirt[cell], Math.min(size, maxSteps - log.length) - 2 * way.length);
    if (stays < 1 || (manner === "rests-after-one-trip" && log)) break;
    const back = [...way].reverse().map((move) => ({ N: "S", E: "W", S: "N", W: "E" })[move]);
    log += way + "s".repeat(stays) + back.join("");
    battery -= 20 * (2 * way.length + stays);
    dirt[cell] -= stays;
  }
}

const left = dirt.reduce((sum, level) => sum + level);
const finished = !(otherSide && log.length === maxSteps);
const steps = log.length + Number(manner === "finish-is-a-step");
const report = plain
  ? [
      `Mission: ${left === 0 ? "Success" : "Failure"}`,
      `Total number of steps: ${steps}`,
      `Total dirt left: ${left}`,
      `Battery exhausted: ${battery < 20 ? "True" : "False"}`,
      "Steps log:",
      ...[...log].map((step) => ({ s: "Clean", c: "Charge" })[step] ?? `Move: ${step}`),
    ]
  : [
      `NumSteps = ${steps}`,
      `DirtLeft = ${left}`,
      `Status = ${finished ? "FINISHED" : "WORKING"}`,
      "InDock = TRUE",
      `Score = ${steps + 300 * left}`,
      "Steps:",
      log.replaceAll("c", "s") + (finished ? "F" : ""),
    ];
writeFileSync(output, otherSide ? report.join("\r\n") : `${report.join("\n")}\n`);
process.exitCode = otherSide ? 7 : 0;
