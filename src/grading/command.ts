import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import type { Course, Fixture } from "./course.js";

const PLACEHOLDER = /\{(input|output)\}/g;
/** Java's `Main` and Python's `-m main` name one file by its stem, and need the others of its kind. */
const FOUND_BY_STEM = [".class", ".py"];

/** Someone's command, made to work in a folder other than the one where it was typed. */
export class CommandTemplate {
  /** The entries of the home folder that must be linked into a run's folder. */
  readonly links: readonly string[];
  private readonly words: readonly string[];

  constructor(
    typed: readonly string[],
    required: Course["required"],
    readonly home: string,
  ) {
    const missing = required.map((name) => `{${name}}`).filter((mark) => !typed.some((word) => word.includes(mark)));
    this.words = [...typed.map((word) => anchored(word, home)), ...missing];
    this.links = namedEntries(this.words, home);
  }

  get takesOutput(): boolean {
    return this.words.some((word) => word.includes("{output}"));
  }

  /** A word that is only the placeholder of an absent argument is left out. */
  fill(paths: Pick<Fixture, "input" | "output">): string[] {
    return this.words.flatMap((word) => {
      const filled = word.replace(PLACEHOLDER, (_, name: "input" | "output") => paths[name] ?? "");
      return filled === "" && word !== "" ? [] : [filled];
    });
  }
}

/** Makes a word's paths absolute. A bare word is left, since `maze` may be a subcommand as well as a file. */
function anchored(word: string, home: string): string {
  const isPath = (text: string): boolean => /[./\\]/.test(text) && existsSync(resolve(home, text));
  if (isPath(word)) return resolve(home, word);
  return /\s/.test(word) ? word : word.replace(/[^=:;,]+/g, (part) => (isPath(part) ? resolve(home, part) : part));
}

/** The entries that the words may still refer to: bare words, and paths within a line for a shell. */
function namedEntries(words: readonly string[], home: string): string[] {
  const entries = readdirSync(home);
  const parts = words.flatMap((word) => [word, ...word.split(/[\s=:;,"'&|<>()]+/)]);
  const named = new Set(parts.flatMap((part) => [part.replace(/^\.[/\\]/, "").split(/[/\\]/)[0], part.split(".")[0]]));
  const kinds = FOUND_BY_STEM.filter((kind) => parts.some((part) => entries.includes(part + kind)));
  return entries.filter((entry) => named.has(entry) || kinds.some((kind) => entry.endsWith(kind)));
}
