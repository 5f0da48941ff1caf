import { sep } from "node:path";
import { quote } from "shlex";

/** Double quotes serve in every shell, where nothing between them is special. */
function forShell(word: string): string {
  if (/^[\w./+=:-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) && process.platform !== "win32" ? quote(word) : `"${word}"`;
}

/** A command to paste into a shell. */
export const shellLine = (words: readonly string[]): string => words.map(forShell).join(" ");

/** The value of `--agent` that runs a command. fogwalk splits it again, so its words have quotes of their own. */
export const agentValue = (words: readonly string[]): string =>
  words.map((word) => quote(word.replaceAll(sep, "/"))).join(" ");

/** On Windows, `python3` only opens the Store. */
export const PYTHON = process.platform === "win32" ? "python" : "python3";
