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
