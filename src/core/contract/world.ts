import type { Orientation } from "../grid/orientation.js";
import type { OutputText } from "../text/output-reader.js";
import type { Parsed } from "../text/problem.js";
import type { Agent } from "./agent.js";
import type { Audit, AuditOptions } from "./audit.js";
import type { Controls } from "./controls.js";
import type { Editor } from "./editor.js";
import type { Fuzzing } from "./fuzzing.js";
import type { Spectator } from "./game.js";
import type { Learning } from "./learning.js";
import type { MapSettings } from "./map-settings.js";
import type { Rule, Rules } from "./rules.js";
import type { Scene } from "./scene.js";
import type { Field, Spaces } from "./spaces.js";
import type { StepClassifier } from "./step-classifier.js";
import type { WorldTypes } from "./world-types.js";

export type { WorldTypes };

/** Declared as a method, so that a list of worlds can hold each with its own types, as it does for their other methods. */
export type AgentFactoryOf<T extends WorldTypes> = {
  make(briefing: T["briefing"], seed: number): Agent<T["observation"], T["action"]>;
}["make"];

export interface GenerateOptions {
  readonly seed: number;
  /** One of the world's `families`. By default the seed chooses. */
  readonly family?: string;
  /** The length of a side, in cells. By default the seed chooses a size and a shape. */
  readonly size?: number;
  /** Which file format the map is for, where the world has several. */
  readonly format?: string;
  /** Make a map like those that courses test with, which perhaps cannot be won. `family` is then one of `hardFamilies`. */
  readonly hard?: boolean;
  /** Settings to fix, such as `{ steps: 200 }`. */
  readonly settings?: MapSettings;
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
  /** The kinds that it makes with `hard`. */
  readonly hardFamilies?: readonly string[];
  /** The built-in agents by name, the strongest first. */
  readonly agents: Readonly<Record<string, AgentFactoryOf<T>>>;
  /** The rules that a course may vary, by key. */
  readonly rules: Readonly<Record<string, Rule>>;

  /** Reads a map file's text. Never throws. */
  parse(text: string): Parsed<T["map"]>;
  print(map: T["map"]): string;
  /** A valid map, which can be won unless it is hard or has settings fixed. Throws a `RangeError` on options that cannot work. */
  generate(options: GenerateOptions): T["map"];
  /** What an agent is told before the game, with each rule that is not standard. A bad rule throws a `RangeError`. */
  brief(map: T["map"], rules?: Rules): T["briefing"];
  /** A new game. The seed decides its chance events, in a world that has any. A bad rule throws a `RangeError`. */
  start(map: T["map"], seed?: number, rules?: Rules): T["game"];

  /** @internal File extensions by format. The first is the default, and marks a file as this world's. */
  readonly formats: Readonly<Record<string, string>>;
  /** @internal */
  readonly spaces: Spaces<T>;
  /** @internal The settings that `generate` can fix. */
  readonly settings?: Readonly<Record<string, Field>>;
  /** @internal Without it, `hunt` finds only failures, and shrinks nothing. */
  readonly fuzzing?: Fuzzing<T["map"], T["game"]>;
  /** @internal Without it, the world has no Gymnasium environment. */
  readonly learning?: Learning<T["briefing"], T["observation"], T["action"]>;
  /** @internal How a person plays it on the page, where the defaults will not do. */
  readonly controls?: Partial<Controls<T>>;
  /** @internal Without it, its maps cannot be drawn on the page. */
  readonly editor?: Editor<T["map"]>;
  /** @internal Whether standings put the share of games won ahead of the score. */
  readonly ranksByWins: boolean;
  /** @internal Whether a file's keys are this world's, be the file valid or not. */
  recognises(text: string): boolean;
  /** @internal Why a game ended as it did, in a sentence or two. */
  explain(game: T["game"]): string;
  /** @internal Call it before the first step. */
  watch(game: T["game"]): Scene<T["action"]>;
  /** @internal The same map, turned or mirrored. Absent where maps have only one orientation. */
  orient?(map: T["map"], orientation: Orientation): T["map"];
  /** @internal Call it before the first step. It tells `compare` where the steps went. */
  classifySteps?(game: T["game"]): StepClassifier<T["action"]>;
  /** @internal Call it before the first step. Absent where the world has no official output file. */
  report?(game: T["game"], write: (text: string) => void): Reporter<T["action"]>;
  /** @internal Replays an output file that another program wrote, and finds the first thing in it that is false. */
  audit?(map: T["map"], output: OutputText, options?: AuditOptions): Audit<T["game"]>;
}
