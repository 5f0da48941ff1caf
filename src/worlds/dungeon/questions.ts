import { HEADING_NAMES, type Heading } from "../../core/grid/grid.js";
import { listed, quoted } from "../../core/text/text.js";

export interface Question<Answer> {
  readonly prompt: string;
  /** What a word in lower case means as an answer, if anything. */
  read(word: string): Answer | undefined;
  /** What to say of a word that is no answer. */
  complain(word: string): string;
}

export type Command = "move" | "pick" | "shoot" | "hint" | "quit";

/** A name may be typed whole or as its first letter. */
export const means = (word: string, name: string): boolean => word === name || word === name[0];

export const DIRECTION: Question<Heading> = {
  prompt: "Which way (n, e, s, w)?",
  read(word) {
    const heading = HEADING_NAMES.findIndex((name) => means(word, name));
    return heading < 0 ? undefined : heading;
  },
  complain: (word) => `${quoted(word)} is not a direction.`,
};

export function commandQuestion(canShoot: boolean): Question<Command> {
  const commands: Command[] = canShoot ? ["move", "pick", "shoot", "hint", "quit"] : ["move", "pick", "hint", "quit"];
  return {
    prompt: `Will you ${listed(commands, "or")} (${commands.map((command) => command[0]).join(", ")})?`,
    read: (word) => commands.find((command) => means(word, command)),
    complain(word) {
      const complaint = `${quoted(word)} is not a command.`;
      if (means(word.toLowerCase(), "shoot")) return `${complaint} There is no shooting in a treasure hunt.`;
      const way = HEADING_NAMES.find((name) => means(word.toLowerCase(), name));
      return way ? `${complaint} To go ${way}, type: m ${way[0]}` : complaint;
    },
  };
}

export function distanceQuestion(most: number): Question<number> {
  return {
    prompt: `How many caves away (1 to ${most})?`,
    read: (word) => (/^\d+$/.test(word) && Number(word) >= 1 && Number(word) <= most ? Number(word) : undefined),
    complain: (word) => `${quoted(word)} is not a distance from 1 to ${most}.`,
  };
}
