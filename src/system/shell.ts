import { quote } from "shlex";

/** Double quotes serve in every shell, where nothing between them is special. */
function forShell(word: string): string {
  if (/^[\w./+=:-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) && process.platform !== "win32" ? quote(word) : `"${word}"`;
}

/** A command to paste into a shell. */
export const shellLine = (words: readonly string[]): string => words.map(forShell).join(" ");
