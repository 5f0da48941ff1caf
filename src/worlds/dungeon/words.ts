/** Text in pieces of any size: a string, a stream, or anything else that yields them. */
export type TextSource = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** No answer is this long, so the rest of an endless word need not be kept. */
const LONGEST_WORD = 100;

/** Hands out a text's words one at a time, reading no further than it must. */
export class Words {
  private readonly batches: AsyncGenerator<string[], undefined>;
  private batch: string[] = [];
  private taken = 0;

  constructor(source: TextSource) {
    this.batches = batchesOf(typeof source === "string" ? [source] : source);
  }

  /** Whether a word has been typed ahead. */
  get waiting(): boolean {
    return this.taken < this.batch.length;
  }

  /** The next word, or undefined at the end. `whenIdle` is called before each wait for more text. */
  async next(whenIdle: () => void): Promise<string | undefined> {
    while (!this.waiting) {
      whenIdle();
      const { value } = await this.batches.next();
      if (!value) return undefined;
      this.batch = value;
      this.taken = 0;
    }
    return this.batch[this.taken++];
  }

  async close(): Promise<void> {
    await this.batches.return(undefined);
  }
}

async function* batchesOf(source: TextSource): AsyncGenerator<string[], undefined> {
  const decoder = new TextDecoder();
  let partial = "";
  for await (const piece of source) {
    const words = (partial + (typeof piece === "string" ? piece : decoder.decode(piece, { stream: true }))).split(
      /\s+/,
    );
    partial = (words.pop() ?? "").slice(0, LONGEST_WORD);
    yield words.filter(Boolean);
  }
  if (partial) yield [partial];
}
