import type { Rules } from "../core/contract/rules.js";
import type { Lineup } from "../core/results/match.js";

// What the command line hands to the page. Both come from one build, so none of this is a stored format.

export interface UserFile {
  readonly name: string;
  readonly text: string;
  /** Tells it from another file of the same name and text. */
  readonly origin?: number;
  /** It began with a byte-order mark, which is not in `text`. */
  readonly bom?: boolean;
}

/** Something false in an output file, with its file and line. */
export interface ShownFault {
  readonly text: string;
  /** It is about the game or a figure, and so is seen where the steps that can be taken end. */
  readonly atEnd: boolean;
}

/** A replay, which may have been made from an output file. */
export interface GameFile extends UserFile {
  readonly faults?: readonly ShownFault[];
}

/** The screens that a map can be shown on. */
export type MapMode = "view" | "play" | "edit";

export type Content =
  | {
      readonly show: "games";
      readonly title: string;
      readonly replays: readonly GameFile[];
      readonly warnings?: readonly string[];
    }
  /** Without a file, the page makes the map. Only the editor is given one that is not valid. */
  | { readonly show: "map"; readonly mode: MapMode; readonly world?: string; readonly file?: UserFile }
  | { readonly show: "report"; readonly report: ReportData };

export interface PageData {
  readonly content: Content;
  /** By world, the rules of the games that the page plays, and of the output files that are dropped on it. */
  readonly rules?: Readonly<Record<string, Rules>>;
}

/** A game's score, 1 if it was won, and its places in `outcomes` and any in `failures`. Null until it is played. */
export type PackedResult = readonly [score: number, won: number, outcome: number, failure?: number] | null;

export interface ReportData extends Lineup {
  readonly title: string;
  /** By game number. */
  readonly results: readonly PackedResult[];
  readonly outcomes: readonly string[];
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
