import { existsSync, readdirSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import which from "which";
import { quoted, visible } from "../core/text/text.js";
import { isFile, isWithin, readPieces } from "../system/files.js";
import { UserError } from "../system/user-error.js";
import type { Course, Fixture } from "./course.js";

const PLACEHOLDER = /\{(input|output|plugins)\}/g;
/** Within a line for a shell: a word that holds a placeholder, with its quotes. */
const WORD_IN_LINE = /(["']?)[^\s"';&|<>()]*\{(input|output|plugins)\}[^\s"';&|<>()]*\1/g;
/** `./{input}` names the same file as `{input}`, and would spoil an absolute path. */
const NEEDLESS_DOT = /(?<![\w./\\])\.[/\\](?=\{(?:input|output|plugins)\})/g;

type Placeholder = "input" | "output" | "plugins";
/** Java's `Main` and Python's `-m main` name one file by its stem, and need the others of its kind. */
const FOUND_BY_STEM = [".class", ".py"];

/** Someone's command, made to work in a folder other than the one where it was typed. */
export class CommandTemplate {
  /** The entries of the home folder that must be linked into a run's folder. */
  readonly links: readonly string[];
  private readonly own: readonly string[];
  /** The required arguments for which the command has no placeholder. */
  private readonly appended: Course["arguments"];

  constructor(
    typed: readonly string[],
    required: Course["arguments"],
    readonly home: string,
  ) {
    const isTyped = (word: string): boolean =>
      word.match(PLACEHOLDER)?.some((mark) => typed.join(" ").includes(mark)) ?? false;
    this.appended = required.filter((group) => !group.some(isTyped));
    // On Windows, `./maze` stands for `maze.exe`.
    const program = (/[/\\]/.test(typed[0]) && which.sync(resolve(home, typed[0]), { nothrow: true })) || typed[0];
    this.own = [program, ...typed.slice(1)].map((word) => anchored(word.replace(NEEDLESS_DOT, ""), home));
    this.links = namedEntries(this.own, home);
  }

  get takesOutput(): boolean {
    return [...this.own, ...this.appended.flat()].some((word) => word.includes("{output}"));
  }

  /** What a sandbox must show: the home folder, and whatever the arguments name outside it. */
  get readable(): string[] {
    const parts = this.own.slice(1).flatMap((word) => (/\s/.test(word) ? [word] : word.split(/[=:;,]/)));
    return [this.home, ...parts.filter((part) => isAbsolute(part) && part !== "/" && !isWithin(part, this.home))];
  }

  /** A word that holds the placeholder of an absent argument is left out whole, in a line for a shell too. */
  fill({ flags = [], reversed, ...paths }: Omit<Fixture, "files">): string[] {
    const appended = [...this.appended, flags];
    return [...this.own, ...(reversed ? appended.reverse() : appended).flat()].flatMap((word) => {
      const filled = word
        .replace(WORD_IN_LINE, (whole, _quote, name: Placeholder) => (paths[name] === undefined ? "" : whole))
        .replace(PLACEHOLDER, (_, name: Placeholder) => paths[name] ?? "");
      return filled === "" && word !== "" ? [] : [filled];
    });
  }
}

/** Throws a `UserError` where a command starts with a tool that this machine lacks, which is no fault of a student's. */
export function checkTool(words: readonly string[], home?: string): void {
  const [name] = words;
  const isOwn = /[/\\]/.test(name) && (!isAbsolute(name) || (home !== undefined && isWithin(name, home)));
  if (isOwn || name.endsWith("\r") || which.sync(name, { nothrow: true })) return;
  const hint =
    home !== undefined && !isAbsolute(name) && isFile(resolve(home, name)) ? `Write it as ./${name}` : "Install it";
  throw new UserError(`This machine has no program ${quoted(name, 200)}. ${visible(hint)}, or change the command.`);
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

const ADVICE = "Save it with LF line ends, as dos2unix does.";
const FIRST_LINE = 256;

/**
 * Says so where the command comes from, or names, a script with CRLF line ends. The system then looks for an interpreter
 * whose name ends in a carriage return, and a shell adds one to each line's last word. Python and Node do not mind.
 */
export function crlfScriptIn(words: readonly string[], folder: string): string | undefined {
  const spoilt = words.find((word) => word.endsWith("\r"));
  if (spoilt !== undefined) {
    return `The command's word ${quoted(spoilt)} ends in a carriage return, so the script that holds it has CRLF line ends. ${ADVICE}`;
  }
  const script = words.find((word, index) => {
    const path = resolve(folder, word);
    let line = "";
    if (isFile(path)) readPieces(path, FIRST_LINE, (piece) => ([line] = String(piece).split("\n")));
    const [, interpreter] = /^#!(?:\S*\/env +|\S*\/)([a-z]+)/.exec(line) ?? [];
    const isExecuted = interpreter && !words.slice(0, index).some((earlier) => earlier.includes(interpreter));
    return line.endsWith("\r") && (isExecuted || interpreter?.endsWith("sh") || word.endsWith(".sh"));
  });
  return script && `${visible(script)} has Windows line ends (CRLF), with which a script cannot run here. ${ADVICE}`;
}
