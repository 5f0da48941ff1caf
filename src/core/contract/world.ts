import type { Parsed } from "../text/problem.js";
import type { Agent } from "./agent.js";
import type { Game } from "./game.js";
import type { GenerateOptions } from "./generation.js";
import type { Rule, Rules } from "./rules.js";
import type { Field, Spaces } from "./spaces.js";

/** The types that one world deals in. An action is the very text that the protocol uses for it. */
export interface WorldTypes {
  map: unknown;
  briefing: unknown;
  observation: unknown;
  action: string;
  game: Game;
}

/** Declared as a method, so that a list of worlds can hold each with its own types, as it does for their other methods. */
export type AgentFactoryOf<T extends WorldTypes> = {
  make(briefing: T["briefing"], seed: number): Agent<T["observation"], T["action"]>;
}["make"];

/**
 * A kind of game: it hides a map, hands an agent observations, and takes actions. It is the rules alone. A tool that
 * needs more says so in an interface of its own.
 */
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
  /** @internal Whether standings put the share of games won ahead of the score. */
  readonly ranksByWins: boolean;
  /** @internal Whether a file's keys are this world's, be the file valid or not. */
  recognises(text: string): boolean;
  /** @internal Why a game ended as it did, in a sentence or two. */
  explain(game: T["game"]): string;
}

/** The world of a map file: by its extension, or else by its keys. */
export function worldOfFile<W extends World>(worlds: readonly W[], name: string, text: string): W | undefined {
  const byExtension = worlds.find(({ formats }) => name.toLowerCase().endsWith(Object.values(formats)[0]));
  return byExtension ?? worlds.find((world) => world.recognises(text));
}

export const strongestAgent = <T extends WorldTypes>(world: World<T>): string => Object.keys(world.agents)[0];

export function builtInAgent<T extends WorldTypes>(world: World<T>, name: string): AgentFactoryOf<T> | undefined {
  return Object.hasOwn(world.agents, name) ? world.agents[name] : undefined;
}
