// A whole maze program, as a student might write it. It shares no code with fogwalk.
// usage: maze.mjs <manner> <maze-file> <output-file>, where the manner is "right", "other-side" or one mistake.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const [manner, input, output] = process.argv.slice(2);
/** Takes the other side of every point that the courses leave open. */
const otherSide = manner === "other-side";
const errors = [];

let text;
try {
  text = readFileSync(input, "latin1");
} catch {
  errors.push(
    input === undefined
      ? "Missing maze file argument in command line"
      : `Command line argument for maze: ${input} doesn't lead to a maze file or leads to a file that cannot be opened`,
  );
}
if (output === undefined) errors.push("Missing output file argument in command line");
else if ((existsSync(output) && manner !== "overwrites") || !existsSync(dirname(output))) {
  errors.push(`Command line argument for output file: ${output} points to a bad path or to a file that already exists`);
} else if (manner === "leaves-empty-output") writeFileSync(output, "");

const maze = text === undefined ? undefined : read(text.replace(/\n$/, "").split(otherSide ? "\n" : /\r?\n/));
if (errors.length > 0) console.log(errors.join("\n"));
else solve(maze);
process.exitCode = otherSide ? 139 : Number(errors.length > 0);

function read(lines) {
  const bad = [];
  const [maxSteps, rows, cols] = ["MaxSteps", "Rows", "Cols"].map((key, index) => {
    const line = lines[index + 1];
    const pattern = otherSide
      ? RegExp(`^\\s*${key}\\s*=\\s*(0|[1-9]\\d*)\\s*$`, "i")
      : RegExp(`^\\s*${key}\\s*=\\s*(\\d+)\\s*$`);
    const value = line?.match(pattern)?.[1];
    if (value === undefined)
      bad.push(`expected in line ${index + 2} - ${key} = <num>`, `got: ${line ?? (otherSide ? "<EOF>" : "")}`);
    return Number(value);
  });
  if (bad.length > 0) return void errors.push("Bad maze file header:", ...bad);

  const body = lines.slice(4).filter((line) => line !== "" || manner !== "drops-empty-lines");
  const grid = Array.from({ length: rows }, (_, row) => [...(body[row] ?? "").padEnd(cols).slice(0, cols)]);
  const first = manner === "rows-from-0" ? 0 : 1;
  const marks = { "@": [], $: [] };
  const scanned = [];
  for (const [row, cells] of grid.entries()) {
    for (const [col, char] of cells.entries()) {
      if (marks[char]?.push([row, col]) === 2) scanned.push(`More than one ${char} in maze`);
      if ("# @$".includes(char)) continue;
      scanned.push(`Wrong character in maze: ${char === "\t" ? "TAB" : char} in row ${row + first}, col ${col + 1}`);
    }
  }
  const missing = ["@", "$"].filter((mark) => marks[mark].length === 0).map((mark) => `Missing ${mark} in maze`);
  const doubled = ["@", "$"].filter((mark) => marks[mark].length > 1).map((mark) => `More than one ${mark} in maze`);
  const wrong = scanned.filter((line) => line.startsWith("Wrong"));
  const found = manner === "scan-order" ? [...scanned, ...missing] : [...missing, ...doubled, ...wrong];
  if (found.length > 0) errors.push("Bad maze in maze file:", ...found);
  return { maxSteps, rows, cols, grid, start: marks["@"][0] };
}

/** Only its output is graded, so this player simply looks at the map. */
function solve({ maxSteps, rows, cols, grid, start }) {
  const up = manner === "up-down-swapped" ? 1 : -1;
  const moves = { U: [up, 0], R: [0, 1], D: [-up, 0], L: [0, -1] };
  const ways = new Map([[String(start), ""]]);
  const queue = [start];
  let way;
  for (const [row, col] of queue) {
    const sofar = ways.get(String([row, col]));
    if (grid[row][col] === "$") way ??= sofar;
    for (const [move, [down, right]] of Object.entries(moves)) {
      const next = [(row + down + rows) % rows, (col + right + cols) % cols];
      if (grid[next[0]][next[1]] === "#" || ways.has(String(next))) continue;
      if (manner === "no-wrapping" && (next[0] !== row + down || next[1] !== col + right)) continue;
      ways.set(String(next), sofar + move);
      queue.push(next);
    }
  }
  if (way === undefined && manner === "hangs") return void setInterval(() => {}, 1000);
  const solved = way !== undefined && way.length <= maxSteps - Number(manner === "ignores-the-last-step");
  const steps = solved ? way : "".padEnd(maxSteps, { "no-wrapping": "L", "ignores-the-last-step": "U" }[manner] ?? "B");
  writeFileSync(output, [...steps, solved ? "!" : "X"].join("\n") + (otherSide ? "\n" : ""));
  const count = steps.length + Number(manner === "miscounts");
  console.log(solved ? `Succeeded in ${count} steps` : `Failed to solve maze in ${count} steps`);
  if (manner === "aborts-at-the-end") process.kill(process.pid, "SIGTERM");
}
