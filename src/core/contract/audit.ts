import type { Game } from "./game.js";
import type { Ending, Replay } from "./replay.js";
import type { Rules } from "./rules.js";

export interface AuditOptions {
  /** Keep a replay, under this name for the agent. */
  readonly record?: string;
  readonly rules?: Rules;
}

/** Something false in an output file. */
export interface Discrepancy {
  /** Whole sentences, which hold the claim and the truth. */
  readonly message: string;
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
}

export interface Finding extends Discrepancy {
  /** Where the actor stands, from 1. */
  readonly place: { readonly row: number; readonly col: number };
  /** The cells around that place, one string a row. */
  readonly drawing: readonly string[];
}

export interface Audit<Played extends Game = Game> {
  /** The first thing that is false. Absent where the file is true. */
  readonly finding?: Finding;
  /** The game that the file's steps lead to. It is over: one that they leave unfinished has failed. */
  readonly game: Played;
  readonly ending: Ending;
  /** Present where `record` was given. */
  readonly replay?: Replay;
}
