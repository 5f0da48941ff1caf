import type { SpatialMemory } from "../grid/spatial-memory.js";
import type { DrawableWorld } from "./scene.js";
import type { WorldTypes } from "./world.js";

/**
 * Takes each observation of one game, with the action that led to it, and returns the action mask: a bit for each
 * action, less those that the senses show to be illegal, to do nothing, or to throw the game away.
 */
export interface Tracker<Observation, Action> {
  observe(observation: Observation, action?: Action): number;
}

/**
 * What reinforcement learning needs from a world. All of it is part of the Python package's spaces, on which trained
 * policies depend. None of it is given the map, so none of it can reveal more than the observations do.
 */
export interface Learning<Briefing, Observation, Action extends string> {
  /** A policy's actions, by number: at most 31. */
  readonly actions: readonly Action[];
  /** How a game can end, beside `failed`. */
  readonly outcomes: readonly string[];
  /** The layers of the memory, each with its largest value. */
  readonly layers: Readonly<Record<string, number>>;
  /** A tracker for one game, which also keeps the memory if it is given one. */
  track(briefing: Briefing, memory?: SpatialMemory): Tracker<Observation, Action>;
  /** An action that only spends the step, in place of one that the mask rules out. */
  substitute(action: Action): Action;
}

export interface LearnableWorld<T extends WorldTypes = WorldTypes> extends DrawableWorld<T> {
  /** Without it, the world has no Gymnasium environment. */
  readonly learning?: Learning<T["briefing"], T["observation"], T["action"]>;
}

/** A memory counts a cell's visits up to this. */
export const MOST_VISITS = 15;

/** The bits of some of the actions. */
export const maskOf = (actions: readonly string[], chosen: (action: string) => boolean): number =>
  actions.reduce((mask, action, index) => (chosen(action) ? mask | (1 << index) : mask), 0);
