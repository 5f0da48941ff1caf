import { caseFolder, type Execution } from "../course.js";
import type { JudgedFile } from "../judge.js";
import type { Verdict } from "../verdict.js";

/** The folders of a run, as the program is told them. */
export const FOLDERS = { input: caseFolder("maps"), plugins: caseFolder("plugins"), output: caseFolder("output") };

/** A plug-in program's summary as the program gave it: a row of maps, and then a row for each algorithm. */
export interface Summary {
  /** Where it was found, or should have been. */
  readonly source: string;
  /** Empty where there is none. */
  readonly rows: readonly (readonly string[])[];
  /** What is wrong with where or how it is written, if its rows can still be read. */
  readonly misplaced?: string;
}

export interface JudgedGame extends JudgedFile, Pick<Verdict, "fruitless"> {
  /** What the summary must hold for it, where that can be told. */
  readonly cell?: number;
}

/** What one course asks of a program that plays every plug-in on every map. */
export interface Convention {
  /** Its arguments, in groups of words with one placeholder each. */
  readonly arguments: readonly (readonly string[])[];
  readonly extension: string;
  /** Whether the assignment requires `.error` files, `-num_threads`, `-summary_only` and paths that may be left out. */
  readonly hasRequirements?: boolean;
  /** Texts of maps: three that can be won, the small one easily, one that cannot, one for the control, and one that is not valid. */
  readonly maps: Readonly<Record<"small" | "medium" | "large" | "unwinnable" | "control" | "bad", string>>;
  /** How a game's file is named, for a message. */
  readonly fileName: string;
  /** Whether a new file holds a game, whatever its name. */
  isGame(path: string, start: string): boolean;
  /** Whether a game's file has one of the names that courses accept. */
  isWellNamed(path: string, map: string, plugins: readonly string[]): boolean;
  judgeGame(map: unknown, path: string, execution: Execution): JudgedGame;
  summaryOf(execution: Execution): Summary;
}

/** A map of a case. */
export interface GivenMap {
  /** Its file's name, less the extension. */
  readonly name: string;
  readonly text: string;
  readonly content: string | Uint8Array;
  /** Absent where it is not valid. */
  readonly map?: unknown;
  /** Courses differ on it, so whatever is made of it is right. */
  readonly disputed?: boolean;
}

/** A game whose file was found. */
export interface PlayedGame extends JudgedGame {
  readonly map: GivenMap;
  /** As the file's name spells it. */
  readonly algorithm: string;
  readonly path: string;
}

/** What is left of a map's or an algorithm's name without the ways in which programs dress it. */
export const keyOf = (name: string): string =>
  name
    .trim()
    .replace(/^.*\//, "")
    .replace(/(\.(so|txt|output|house|maze))+$/i, "")
    .replace(/[^\p{L}\d]/gu, "")
    .toLowerCase()
    .replace(/^lib(?=.)/, "");
