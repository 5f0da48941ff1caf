// Whole suites for many variants of a program would start thousands of processes, so the reference programs run here.
// A test file that uses this mocks `runToEnd`.
import fs from "node:fs";
import path from "node:path";
import { compileFunction } from "node:vm";
import { programPath } from "./support.js";

export const sourceOf = (name) => fs.readFileSync(programPath(name), "utf8");

const EXIT = Symbol("exit");

/** Returns what runs a reference program's source, as `runToEnd` would with the command that `student` gives. */
export function inProcess(source) {
  const names = ["existsSync", "readdirSync", "readFileSync", "writeFileSync"];
  const paths = ["basename", "dirname", "join", "parse"];
  const main = compileFunction(source.replace(/^import .*/gm, ""), ["process", "console", ...names, ...paths]);
  return (argv, { cwd }) => {
    const printed = { stdout: "", stderr: "" };
    const console = {
      log: (text) => (printed.stdout += `${text}\n`),
      error: (text) => (printed.stderr += `${text}\n`),
    };
    const process = {
      argv,
      exitCode: 0,
      exit(status) {
        process.exitCode = status;
        throw EXIT;
      },
    };
    const inFolder =
      (name) =>
      (file, ...rest) =>
        fs[name](path.resolve(cwd, file), ...rest);
    try {
      main(process, console, ...names.map(inFolder), ...paths.map((name) => path[name]));
    } catch (error) {
      if (error !== EXIT) [process.exitCode, printed.stderr] = [1, `${printed.stderr}${error.stack}\n`];
    }
    return {
      status: process.exitCode,
      signal: null,
      stdout: Buffer.from(printed.stdout),
      stderr: Buffer.from(printed.stderr),
    };
  };
}
