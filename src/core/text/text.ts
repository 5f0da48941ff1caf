import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** UTF-8, or what the byte-order mark says. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/**
 * A text's lines, less their ends. They come one at a time, because an array of 60 million empty lines
 * would outgrow memory. The mark that `readFile(path, "utf8")` leaves at the start is dropped.
 */
export function* linesOf(text: string): Generator<string, undefined> {
  for (let start = text.startsWith("\uFEFF") ? 1 : 0; start < text.length; ) {
    const newline = text.indexOf("\n", start);
    const end = newline < 0 ? text.length : newline;
    yield text.slice(start, end > start && text[end - 1] === "\r" ? end - 1 : end);
    start = end + 1;
  }
}

/** A number for people to read: with commas between its thousands, and one decimal at most. */
export const grouped = (value: number): string => String(Number(value.toFixed(1))).replace(/\B(?=(\d{3})+\b)/g, ",");

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** "a, b and c". */
export function listed(items: readonly string[], conjunction = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Spells out the characters that would be invisible, or that a terminal would obey. */
export const visible = (text: string): string => text.replace(/(?! )[\p{Cc}\p{Cf}\p{Z}]/gu, spelt);

/** A name for a page or a spreadsheet. It keeps the joiners and marks that some scripts need, but nothing that controls. */
export const printable = (name: string): string => name.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, spelt);

function spelt(char: string): string {
  const code = char.codePointAt(0) ?? 0;
  return { "\t": "\\t", "\r": "\\r", "\n": "\\n" }[char] ?? `\\u${code.toString(16).padStart(4, "0")}`;
}

/** A user's text, made safe and short enough to stand in a message. */
export function quoted(text: string, most = 60): string {
  return `"${visible(text.slice(0, most))}${text.length > most ? "…" : ""}"`;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
