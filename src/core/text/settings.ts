import { MAX_SETTING } from "../limits.js";
import type { Problem } from "./problem.js";
import { grouped, listed, quoted } from "./text.js";

/** A `key = value` line, its key in lower case. */
export interface Setting {
  readonly key: string;
  readonly value: string;
}

export function settingOn(text: string): Setting | undefined {
  const equals = text.indexOf("=");
  if (equals < 0) return undefined;
  const key = text.slice(0, equals).trim();
  return /^\w+$/.test(key) ? { key: key.toLowerCase(), value: text.slice(equals + 1).trim() } : undefined;
}

/** Whether some line of the text sets this key, in any letter case. */
export const setsKey = (text: string, key: string): boolean =>
  new RegExp(`^\uFEFF?[ \\t]*${key}[ \\t]*=`, "im").test(text);

/** The head of a file: whole-number settings, in any order and letter case, each exactly once. */
export class Settings<Key extends string> {
  readonly values = {} as Record<Key, number>;
  private readonly lines = new Map<Key, number>();
  private faulty = false;

  constructor(private readonly keys: readonly Key[]) {}

  get started(): boolean {
    return this.lines.size > 0;
  }

  get missing(): Key[] {
    return this.keys.filter((key) => !this.lines.has(key));
  }

  get complete(): boolean {
    return this.lines.size === this.keys.length;
  }

  get good(): boolean {
    return this.complete && !this.faulty;
  }

  lineOf(key: Key): number | undefined {
    return this.lines.get(key);
  }

  /** The key that this line sets, if it is one of ours. */
  keyOn(text: string): Key | undefined {
    const setting = settingOn(text);
    return setting && this.keys.find((key) => key.toLowerCase() === setting.key);
  }

  /** Takes a line that should hold a setting. */
  *take(text: string, line: number): Generator<Problem> {
    const problem = this.store(text, line);
    if (problem === undefined) return;
    this.faulty = true;
    yield { ...problem, line };
  }

  *reportMissing(line?: number): Generator<Problem> {
    for (const key of this.missing) yield { message: `The setting "${key} = <number>" is missing.`, line };
  }

  private store(text: string, line: number): Problem | undefined {
    const key = this.keyOn(text);
    if (key === undefined)
      return { message: `Expected ${listed(this.missing, "or") || "the map"} here, but found ${quoted(text)}.` };
    if (this.lines.has(key)) return { message: `${key} is set twice: it is on line ${this.lines.get(key)} too.` };
    this.lines.set(key, line);
    const value = settingOn(text)?.value ?? "";
    if (!/^\d+$/.test(value)) return { message: `${key} must be a whole number from 0, not ${quoted(value)}.` };
    if (Number(value) > MAX_SETTING)
      return { message: `${key} is above the limit of ${grouped(MAX_SETTING)}.`, pastLimit: true };
    this.values[key] = Number(value);
    return undefined;
  }
}

/** Names the cause where a file's lines end in a lone carriage return, so that it reads as one line. */
export function lineEndProblem(text: string): Problem | undefined {
  if (!text.trimEnd().includes("\r") || text.trimEnd().includes("\n")) return undefined;
  return { message: "Lines end in a lone carriage return. Save the file with LF or CRLF line ends.", line: 1 };
}
