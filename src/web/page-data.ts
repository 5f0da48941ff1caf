import type { Rules } from "../core/contract/rules.js";
import type { Lineup } from "../core/results/match.js";

// What the command line hands to the page. Both come from one build, so none of this is a stored format.

export interface UserFile {
  readonly name: string;
  readonly text: string;
}

export type PageData =
  | { readonly show: "files"; readonly files: readonly UserFile[]; readonly rules?: Rules }
  | { readonly show: "play"; readonly world?: string; readonly rules?: Readonly<Record<string, Rules>> }
  | { readonly show: "report"; readonly report: ReportData };

/** A game's score, 1 if it was won, and its place in `failures` if the agent failed. Null until it is played. */
export type PackedResult = readonly [score: number, won: number, failure?: number] | null;

export interface ReportData extends Lineup {
  readonly title: string;
  /** By game number. */
  readonly results: readonly PackedResult[];
  readonly failures: readonly (readonly [kind: string, message: string])[];
  /** The scripts that hold the earlier games, each with the number of its last. */
  readonly scripts: readonly (readonly [last: number, url: string])[];
  /** The games after those. */
  readonly pack: GamePack;
}

/** Some replays by game number, with each map kept once. In place of a replay may stand why it could not be read. */
export interface GamePack {
  readonly maps: string[];
  readonly games: Record<number, readonly [map: number, rest: object] | string>;
}

/** The element that holds the page's data, and the property in which a script leaves its pack. */
export const DATA_ID = "fogwalk-data";
export const PACK_PROPERTY = "fogwalkGames";
