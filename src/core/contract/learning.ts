import type { Cell, Grid, Heading } from "../grid/grid.js";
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

/** A map as an agent could come to know it. */
export interface Graph {
  readonly grid: Grid;
  readonly start: Cell;
  /** Where a move leads. It is `NOWHERE` at a wall, and from a cell that ends the game. */
  next(cell: Cell, heading: Heading): Cell;
  /** A number for all that lies in the cell. */
  contents(cell: Cell): number;
}

/**
 * What reinforcement learning needs from a world. Trained policies depend on all of it. Only `graphOf` is given the
 * map, so nothing that reaches a policy can reveal more than the observations do.
 */
export interface Learning<T extends WorldTypes = WorldTypes> {
  /** A policy's actions, by number: at most 31. */
  readonly actions: readonly T["action"][];
  /** How a game can end, beside `failed`. */
  readonly outcomes: readonly string[];
  /** The layers of the memory, each with its largest value. */
  readonly layers: Readonly<Record<string, number>>;
  /** A tracker for one game, which also keeps the memory if it is given one. */
  track(briefing: T["briefing"], memory?: SpatialMemory): Tracker<T["observation"], T["action"]>;
  /** An action that only spends the step, in place of one that the mask rules out. */
  substitute(action: T["action"]): T["action"];
  /** It decides whether the map is for training or for testing. */
  graphOf(map: T["map"]): Graph;
}

export interface LearnableWorld<T extends WorldTypes = WorldTypes> extends DrawableWorld<T> {
  /** Without it, the world has no Gymnasium environment. */
  readonly learning?: Learning<T>;
}

/** A memory counts a cell's visits up to this. */
export const MOST_VISITS = 15;

/** The bits of some of the actions. */
export const maskOf = (actions: readonly string[], chosen: (action: string) => boolean): number =>
  actions.reduce((mask, action, index) => (chosen(action) ? mask | (1 << index) : mask), 0);
