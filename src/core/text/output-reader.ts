/** An output file's text: whole, or in pieces of any length, so that a long file need never be held. */
export type OutputText = string | Iterable<string>;

/** No true line is this long, save a row of steps, which is read in parts. */
const LONGEST_LINE = 200;
/** More lines than this that hold nothing of a game are not read to their end. */
export const MOST_STRAY_LINES = 1000;

/** Reads an output file from first to last, holding one piece at a time. LF, CRLF and CR all end a line. */
export class OutputReader {
  /** The number of the line last asked for, from 1. */
  line = 0;
  /** Whether that line was too long, so that its next part is still to come. */
  cut = false;
  private readonly kept: string[] = [];
  private readonly pieces: Iterator<string>;
  private piece = "";
  private at = 0;
  private last = "";

  /** @param room How many characters to keep for `whole`. */
  constructor(
    text: OutputText,
    private room = 0,
  ) {
    this.pieces = (typeof text === "string" ? [text] : text)[Symbol.iterator]();
  }

  /** The next line less its end, or undefined past the last. A line that is too long comes in parts. */
  nextLine(): string | undefined {
    if (!this.cut) this.line++;
    this.cut = false;
    let text = "";
    for (let letter = this.next(); letter !== "\n"; letter = this.next()) {
      if (letter === undefined) return text || undefined;
      // Spaces alone never make a line too long.
      if (text.length >= LONGEST_LINE && letter === " ") continue;
      text += letter;
      this.cut = text.length > LONGEST_LINE;
      if (this.cut) break;
    }
    return text;
  }

  /** The next line that is not blank. A very long run of blank lines is not skipped to its end. */
  nextText(): string | undefined {
    let text = this.nextLine();
    for (let blanks = 0; text?.trim() === "" && blanks < MOST_STRAY_LINES; blanks++) text = this.nextLine();
    return text;
  }

  /** The text from its start to its end, or undefined where there was no room to keep it. It ends the reading. */
  whole(): string | undefined {
    while (this.room >= 0 && this.nextPiece());
    return this.room >= 0 ? this.kept.join("") : undefined;
  }

  private nextPiece(): boolean {
    const { done, value } = this.pieces.next();
    if (done) return false;
    this.piece = value;
    this.at = 0;
    this.room -= value.length;
    if (this.room >= 0) this.kept.push(value);
    return true;
  }

  private next(): string | undefined {
    while (this.at === this.piece.length) if (!this.nextPiece()) return undefined;
    const before = this.last;
    const letter = this.piece[this.at++];
    this.last = letter;
    if (letter === "\r") return "\n";
    const skipped = (letter === "\n" && before === "\r") || (letter === "\uFEFF" && before === "");
    return skipped ? this.next() : letter;
  }
}
