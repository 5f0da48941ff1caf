import type { Cell, Grid, Heading, Sides } from "../grid/grid.js";
import type { Spectator } from "./game.js";
import type { Looks, PropLook } from "./looks.js";
import type { World, WorldTypes } from "./world.js";

export type Terrain = "floor" | "wall" | "cave" | "tunnel";

/** Something that lies in a cell. */
export interface Prop {
  readonly look: PropLook;
  /** Its number, or how much of it there is. A cell shows one count at most. */
  readonly count?: number;
}

/** What is in each cell of a map. */
export interface Scenery {
  readonly grid: Grid;
  terrainAt(cell: Cell): Terrain;
  /** The sides of a cave or tunnel that have a passage. Floors and walls have none. */
  passagesAt(cell: Cell): Sides;
  /** From the back to the front. */
  propsAt(cell: Cell): Prop[];
}

export interface Gauge {
  readonly name: string;
  readonly value: number;
  readonly most: number;
}

/** The kind of event in which the actor is stopped on its way. It leaves a mark on that side of the cell. */
export const BUMP = "bump";

/** Something worth noticing that the last action did. */
export interface SceneEvent {
  readonly kind: string;
  readonly text: string;
  /** The cells that something flew through, in order. */
  readonly flight?: readonly Cell[];
}

/** A game as it looks now. Whatever draws a scene needs to know no rules. */
export abstract class Scene<Action extends string = string> implements Scenery, Spectator<Action> {
  /** 1 for each cell that the agent has sensed. */
  readonly sensed: Uint8Array;
  /** The cells whose props or fog the last action changed. */
  changed: Cell[] = [];
  /** The way that the last action was aimed, whether or not the actor moved. */
  heading: Heading | undefined;
  event: SceneEvent | undefined;

  protected constructor(
    readonly grid: Grid,
    readonly looks: Looks,
  ) {
    this.sensed = new Uint8Array(grid.size);
  }

  abstract get actor(): Cell;
  abstract terrainAt(cell: Cell): Terrain;
  abstract propsAt(cell: Cell): Prop[];
  abstract gauges(): Gauge[];

  passagesAt(_cell: Cell): Sides {
    return 0;
  }

  follow(action: Action): void {
    this.changed = [];
    this.heading = undefined;
    this.event = undefined;
    this.update(action);
  }

  protected abstract update(action: Action): void;

  /** Lifts the fog from a cell. False where it was lifted before. */
  protected sense(cell: Cell): boolean {
    if (this.sensed[cell]) return false;
    this.sensed[cell] = 1;
    this.changed.push(cell);
    return true;
  }
}

/** What anything that draws a game needs from a world. */
export interface DrawableWorld<T extends WorldTypes = WorldTypes> extends World<T> {
  /** Call it before the first step. */
  watch(game: T["game"]): Scene<T["action"]>;
}
