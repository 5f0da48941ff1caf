import { HEADING_NAMES, type Heading } from "../../core/grid/grid.js";
import { listed, quoted } from "../../core/text/text.js";

export interface Question<Answer> {
  readonly prompt: string;
  /** What a word in lower case means as an answer, if anything. */
  read(word: string): Answer | undefined;
  /** What to say of a word that is no answer. */
  complain(word: string): string;
  /** How to answer with this direction, where one can be meant. */
  adviseOn?(way: string): string;
}

export type Command = "move" | "pick" | "shoot" | "hint" | "quit";

/** A name may be typed whole or as its first letter. */
export const means = (word: string, name: string): boolean => word === name || word === name[0];

export const isHelp = (word: string): boolean => word === "help" || word === "?";

/** What a terminal sends for an arrow key, in either of its cursor modes, and with any of Shift, Alt and Ctrl. */
const ARROW_KEY = new RegExp(`${String.fromCharCode(27)}(?:O|\\[(?:1;\\d)?)([A-D])`);

/** What to say of a word that holds an arrow key. Lines are read whole, so a key cannot act when it is pressed. */
export function arrowKeyAdvice(word: string, question: Question<unknown>): string | undefined {
  const key = ARROW_KEY.exec(word)?.[1];
  if (key === undefined) return undefined;
  const way = HEADING_NAMES["ACBD".indexOf(key)];
  return `The arrow keys do nothing here.${question.adviseOn?.(way) ?? ""}`;
}

export const DIRECTION: Question<Heading> = {
  prompt: "Which way (n, e, s, w)?",
  read(word) {
    const heading = HEADING_NAMES.findIndex((name) => means(word, name));
    return heading < 0 ? undefined : heading;
  },
  complain: (word) => `${quoted(word)} is not a direction.`,
  adviseOn: (way) => ` For ${way}, type: ${way[0]}`,
};

const howToGo = (way: string): string => ` To go ${way}, type: m ${way[0]}`;

export function commandQuestion(canShoot: boolean): Question<Command> {
  const commands: Command[] = canShoot ? ["move", "pick", "shoot", "hint", "quit"] : ["move", "pick", "hint", "quit"];
  return {
    prompt: `Will you ${listed(commands, "or")} (${commands.map((command) => command[0]).join(", ")})?`,
    read: (word) => commands.find((command) => means(word, command)),
    complain(word) {
      const complaint = `${quoted(word)} is not a command.`;
      if (means(word.toLowerCase(), "shoot")) return `${complaint} There is no shooting in a treasure hunt.`;
      const way = HEADING_NAMES.find((name) => means(word.toLowerCase(), name));
      return way ? complaint + howToGo(way) : complaint;
    },
    adviseOn: howToGo,
  };
}

export function distanceQuestion(most: number): Question<number> {
  return {
    prompt: `How many caves away (1 to ${most})?`,
    read: (word) => (/^\d+$/.test(word) && Number(word) >= 1 && Number(word) <= most ? Number(word) : undefined),
    complain: (word) => `${quoted(word)} is not a distance from 1 to ${most}.`,
  };
}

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
