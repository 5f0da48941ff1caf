/** An output file's text: whole, or in pieces of any length, so that a long file need never be held. */
export type OutputText = string | Iterable<string>;

/** No true line is this long, save a row of steps, which is read a letter at a time. */
const LONGEST_LINE = 200;
const MOST_BLANK_LINES = 1000;

/** Reads an output file from first to last, holding one piece at a time. LF, CRLF and CR all end a line. */
export class OutputReader {
  /** The number of the line last asked for, from 1. */
  line = 0;
  private readonly pieces: Iterator<string>;
  private piece = "";
  private at = 0;
  private last = "";

  constructor(text: OutputText) {
    this.pieces = (typeof text === "string" ? [text] : text)[Symbol.iterator]();
  }

  /** The next line less its end, or undefined past the last. A line that is too long comes in parts. */
  nextLine(): string | undefined {
    this.line++;
    let text = "";
    for (let letter = this.next(); letter !== "\n"; letter = this.next()) {
      if (letter === undefined) return text || undefined;
      text += letter;
      if (text.length === LONGEST_LINE) break;
    }
    return text;
  }

  /** The next letter of the line after `line`, or undefined at its end. */
  nextLetter(): string | undefined {
    const letter = this.next();
    if (letter !== undefined && letter !== "\n") return letter;
    this.line++;
    return undefined;
  }

  /** The next line that is not blank. A run of blank lines too long to be a slip is not skipped to its end. */
  nextText(): string | undefined {
    let text = this.nextLine();
    for (let blanks = 0; text?.trim() === "" && blanks < MOST_BLANK_LINES; blanks++) text = this.nextLine();
    return text;
  }

  private next(): string | undefined {
    while (this.at === this.piece.length) {
      const { done, value } = this.pieces.next();
      if (done) return undefined;
      this.piece = value;
      this.at = 0;
    }
    const before = this.last;
    const letter = this.piece[this.at++];
    this.last = letter;
    if (letter === "\r") return "\n";
    const skipped = (letter === "\n" && before === "\r") || (letter === "\uFEFF" && before === "");
    return skipped ? this.next() : letter;
  }
}
