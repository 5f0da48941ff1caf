import type { Vocabulary } from "../play/protocol.js";
import type { OutputText } from "../text/output-reader.js";
import type { Parsed } from "../text/problem.js";
import type { AgentFactory } from "./agent.js";
import type { Audit, AuditOptions } from "./audit.js";
import type { Game, Spectator } from "./game.js";
import type { Scene } from "./scene.js";

/** The types that one world deals in. An action is the very text that the protocol uses for it. */
export interface WorldTypes {
  map: unknown;
  briefing: unknown;
  observation: unknown;
  action: string;
  game: Game;
}

export type AgentFactoryOf<T extends WorldTypes> = AgentFactory<T["briefing"], T["observation"], T["action"]>;

export interface GenerateOptions {
  readonly seed: number;
  /** One of the world's `families`. By default the seed chooses. */
  readonly family?: string;
  /** The length of a side, in cells. By default the seed chooses a size and a shape. */
  readonly size?: number;
  /** Which file format the map is for, where the world has several. */
  readonly format?: string;
}

/** Writes a game's official output file. */
export interface Reporter<Action extends string = string> extends Spectator<Action> {
  /** Writes the rest, once the game is over. False where the rules leave no file. */
  finish(): boolean;
}

/** A kind of game: it hides a map, hands an agent observations, and takes actions. */
export interface World<T extends WorldTypes = WorldTypes> {
  readonly name: string;
  /** The kinds of map that `generate` makes. */
  readonly families: readonly string[];
  /** The built-in agents by name, the strongest first. */
  readonly agents: Readonly<Record<string, AgentFactoryOf<T>>>;

  /** Reads a map file's text. Never throws. */
  parse(text: string): Parsed<T["map"]>;
  print(map: T["map"]): string;
  /** A valid map that can be won. Throws a `RangeError` on options that cannot work. */
  generate(options: GenerateOptions): T["map"];
  /** What an agent is told before the game. */
  brief(map: T["map"]): T["briefing"];
  /** A new game. The seed decides its luck, in a world that has any. */
  start(map: T["map"], seed?: number): T["game"];

  /** @internal File extensions by format. The first is the default, and marks a file as this world's. */
  readonly formats: Readonly<Record<string, string>>;
  /** @internal */
  readonly vocabulary: Vocabulary<T>;
  /** @internal Whether standings put the share of games won ahead of the score. */
  readonly ranksByWins: boolean;
  /** @internal Whether a file's keys are this world's, be the file valid or not. */
  recognises(text: string): boolean;
  /** @internal Why a game ended as it did, in a sentence or two. */
  explain(game: T["game"]): string;
  /** @internal Call it before the first step. */
  watch(game: T["game"]): Scene<T["action"]>;
  /** @internal Call it before the first step. Absent where the world has no official output file. */
  report?(game: T["game"], write: (text: string) => void): Reporter<T["action"]>;
  /** @internal Replays an output file that another program wrote, and finds the first thing in it that is false. */
  audit?(map: T["map"], output: OutputText, options?: AuditOptions): Audit<T["game"]>;
}
