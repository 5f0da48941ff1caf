// A myrobot and a match program in one. It shares no code with fogwalk.
// usage: plugin-program.mjs <manner> <the course's arguments>, where the manner is "right", "other-side" or one mistake.
// It cannot load a library, so it plays by looking at the map. A plug-in is a text file here, which holds "plug-in"
// and the name that it registers, or else a real one.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";

const [manner, ...rest] = process.argv.slice(2);
/** Takes the other side of every point that the courses leave open. */
const otherSide = manner === "other-side";
const words = rest.flatMap((word) => word.split("="));
const isGiven = (flag) => words.includes(flag) && manner !== `ignores${flag}`;
const option = (...names) =>
  words.find((_, at) => names.includes(words[at - 1])) ?? (manner === "needs-paths" ? process.exit(1) : ".");
if (manner === "refuses-threads" && isGiven("-num_threads")) process.exit(1);
const isMaze = words.includes("-maze_path");

function load(folder, extension, kind, isGood) {
  const files = readdirSync(folder).filter((file) => file.endsWith(extension));
  return (otherSide ? files.reverse() : files).flatMap((file) => {
    const text = readFileSync(join(folder, file), "utf8");
    const good = isGood(text) || (kind === "map" && manner === "plays-bad-maps");
    if (!good && manner === `stops-at-a-bad-${kind}`) process.exit(1);
    if (!good && manner !== "no-error-files")
      writeFileSync(`${otherSide ? file : parse(file).name}.error`, "Cannot be loaded.");
    // The maze's table may keep a bad one, with empty cells.
    return good || (otherSide && isMaze) ? [{ file, name: parse(file).name, text, good }] : [];
  });
}
const mapFolder = option("-maze_path", "-house_path");
const maps = load(mapFolder, isMaze ? ".maze" : ".house", "map", (text) => /@|^W.*D/m.test(text));
const plugins = load(option("-algorithm_path", "-algo_path"), ".so", "plugin", (text) => /^(plug-in|.ELF)/.test(text));
if (manner === "first-plugin-only") plugins.length = 1;
const registered = ({ text }) => /^plug-in (.*)/.exec(text)?.[1] ?? "Resting";

/** Each cell of a walled map that can be reached, as its character and the way to it. */
function waysIn(text, start, wall, letters) {
  const body = text.slice(text.indexOf("\n", text.indexOf("Cols")) + 1);
  const width = body.indexOf("\n") + 1;
  const ways = new Map([[body.indexOf(start), ""]]);
  for (const [cell, way] of ways) {
    for (const [side, next] of [cell - width, cell + 1, cell + width, cell - 1].entries())
      if (body[next] && !`${wall}\n`.includes(body[next]) && !ways.has(next)) ways.set(next, way + letters[side]);
  }
  return manner === "stub" ? [] : [...ways].map(([cell, way]) => [body[cell], way]);
}

function playMaze(map, plugin) {
  const [, way] = waysIn(map.text, "@", "#", "URDL").find(([char]) => char === "$") ?? [];
  const steps = way ?? "B".repeat(/MaxSteps = (\d+)/.exec(map.text)[1]);
  const name = otherSide ? map.file + plugin.file : `${map.name}_${plugin.name}`;
  const extension = manner === "misnames-files" ? ".moves" : ".output";
  writeFileSync(join(option("-output"), name + extension), [...steps, way === undefined ? "X" : "!"].join("\n"));
  return way === undefined ? -1 : steps.length;
}

function playHouse(map, plugin) {
  const dirt = [...map.text.split("\n").slice(5).join("")].reduce((sum, cell) => sum + (Number(cell) || 0), 0);
  // It cleans one unit of the nearest dirt, and the length of its name says how long it then rests.
  const [, way] = waysIn(map.text, "D", "W", "NESW").find(([char]) => char > 0) ?? [];
  const back = [...(way ?? "")].reverse().map((move) => "SWNE"["NESW".indexOf(move)]);
  const steps = way ? `${way}s${back.join("")}${"s".repeat(registered(plugin).length)}` : "";
  const left = dirt - Number(steps !== "");
  const score = steps.length + 300 * left + Number(manner === "false-score");
  const report = `NumSteps = ${steps.length}\nDirtLeft = ${left}\nStatus = FINISHED\nInDock = TRUE\nScore = ${score}\nSteps:\n${steps}F\n`;
  const name = `${map.name}${manner === "misnames-files" ? "_" : "-"}${registered(plugin)}.txt`;
  if (!isGiven("-summary_only"))
    writeFileSync(otherSide ? join(mapFolder, `${map.file}-${registered(plugin)}`) : name, report);
  return score;
}

const headings = maps.map((map) => (!otherSide ? map.name : isMaze ? map.file : map.text.split("\n")[0]));
const rows = plugins.map((plugin) => [
  !isMaze ? registered(plugin) : otherSide ? plugin.file : plugin.name,
  ...maps.map((map) => (map.good && plugin.good ? (isMaze ? playMaze : playHouse)(map, plugin) : "")),
]);
if (manner === "false-summary") rows[1][1]++;
if (manner === "invents-a-row") rows.push(["Ghost", ...maps.map(() => 7)]);
const table = [[otherSide ? "Algorithm \\ Map" : "", ...headings], ...rows];
if (manner === "no-summary") table.length = 0;

if (isMaze) {
  const lines = table.map((row) => `|${row.map((cell) => String(cell).padStart(otherSide ? 20 : 0)).join("|")}|`);
  console.log(["Playing", ...lines, ""].join(`\n${"-".repeat(40)}\n`));
} else {
  const line = (row) => (otherSide ? `${row.map((cell) => `"${cell}"`)},\r\n` : `${row}\n`);
  writeFileSync("summary.csv", table.map(line).join(""));
}
