import type { OutputText } from "../text/output-reader.js";
import type { Fault } from "./fuzzing.js";
import type { Game, Spectator } from "./game.js";
import type { Ending, Replay } from "./replay.js";
import type { Rules } from "./rules.js";
import type { World, WorldTypes } from "./world.js";

/** Writes a game's official output file. */
export interface Reporter<Action extends string = string> extends Spectator<Action> {
  /** Writes the rest, once the game is over. False where the rules leave no file. */
  finish(): boolean;
}

/** What the programs, `check` and `grade` need from a world. One with no official output file has neither member. */
export interface ReportingWorld<T extends WorldTypes = WorldTypes> extends World<T> {
  /** Call it before the first step. */
  report?(game: T["game"], write: (text: string) => void): Reporter<T["action"]>;
  /** Replays an output file that another program wrote, and finds what is false in it. */
  audit?(map: T["map"], output: OutputText, options?: AuditOptions): Audit<T["game"]>;
}

export interface AuditOptions {
  /** Keep a replay, under this name for the agent. */
  readonly record?: string;
  readonly rules?: Rules;
  /** The one form of output file to accept, where the format has several. By default any is true. */
  readonly report?: string;
}

/** Something false in an output file. Its message holds the claim and the truth. */
export interface OutputFault extends Fault {
  /** What it makes false. Reading goes on past a false `figure` or a wrong `layout`, but not past a false `game`. */
  readonly part: "game" | "figure" | "layout";
  /** Its kind in a sentence, which holds nothing of any one file. */
  readonly title: string;
  /** The line of the output file, from 1. */
  readonly line: number;
  /** The false step, from 1. */
  readonly step?: number;
  /** The false figure, as the file names it. */
  readonly figure?: string;
  /** What the file says there. */
  readonly claimed?: string;
  /** What it should say, where only one thing is right. */
  readonly truth?: string;
  /** Rules, as `key=value`, under any one of which a false game is true. The figures are judged under the first. */
  readonly explainedBy?: readonly string[];
}

/** What all faults of one kind share. */
export type FaultKind = Pick<OutputFault, "kind" | "part" | "title">;

export interface Audit<Played extends Game = Game> {
  /** The first of each kind: layout and game in the file's order, and then the figures, which follow from the game. */
  readonly faults: readonly OutputFault[];
  /** Where the actor stands after the steps that can be taken. Present where there is a fault. */
  readonly end?: {
    /** It counts from 1, and text for people from 0. */
    readonly place: { readonly row: number; readonly col: number };
    /** The cells around that place, one string a row. */
    readonly drawing: readonly string[];
  };
  /** The game that the file's steps lead to. It is over: one that they leave unfinished has failed. */
  readonly game: Played;
  readonly ending: Ending;
  /** Present where `record` was given. */
  readonly replay?: Replay;
}

/** Faults that a file of any world can have. */
export const NO_GAME: FaultKind = { kind: "no-game", part: "game", title: "The output file tells of no game." };
export const EXTRA_LINE: FaultKind = {
  kind: "extra-line",
  part: "layout",
  title: "The output file has a line that does not belong in it.",
};
export const STEP_SPELLING: FaultKind = {
  kind: "step-spelling",
  part: "layout",
  title: "A step is not spelt as the rules spell it.",
};
