/** Cuts a stream of text into lines. `readline` cannot serve here, because it would hold an endless line. */
export class LineSplitter {
  private partial = "";

  constructor(private readonly longest: number) {}

  /** Whether a line has passed the limit. No lines come after it. */
  get overflowed(): boolean {
    return this.partial.length > this.longest;
  }

  /** The text since the last line end. */
  get rest(): string {
    return this.partial;
  }

  /** The lines that this text completes, less their newlines. */
  push(text: string): string[] {
    if (this.overflowed) return [];
    const lines = (this.partial + text).split("\n");
    const tooLong = lines.findIndex((line) => line.length > this.longest);
    const complete = tooLong < 0 ? lines.length - 1 : tooLong;
    this.partial = lines[complete];
    lines.length = complete;
    return lines;
  }
}
