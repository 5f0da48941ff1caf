import type { Cell, Grid, Heading, Sides } from "../grid/grid.js";
import type { Spectator } from "./game.js";

export type Terrain = "floor" | "wall" | "cave" | "tunnel";

/** Who the actor is drawn as. */
export type Figure = "explorer" | "robot";

/** Something that lies in a cell. */
export interface Prop {
  readonly kind:
    | "start"
    | "treasure"
    | "bookmark"
    | "dock"
    | "dirt"
    | "exit"
    | "gems"
    | "arrow"
    | "otyugh"
    | "wounded"
    | "slain"
    | "faint"
    | "pungent";
  /** A bookmark's number, or how much there is. */
  readonly count?: number;
}

export interface Gauge {
  readonly name: string;
  readonly value: number;
  readonly most: number;
}

/** Something worth noticing that the last action did. */
export interface SceneEvent {
  readonly kind: string;
  readonly text: string;
  /** The cells that something flew through, in order. */
  readonly flight?: readonly Cell[];
}

/** A game as it looks now. Whatever draws a scene needs to know no rules. */
export abstract class Scene<Action extends string = string> implements Spectator<Action> {
  readonly figure: Figure = "explorer";
  /** 1 for each cell that the agent has sensed. */
  readonly sensed: Uint8Array;
  /** The cells whose props or fog the last action changed. */
  changed: Cell[] = [];
  /** The way that the last action was aimed, whether or not the actor moved. */
  heading: Heading | undefined;
  event: SceneEvent | undefined;

  protected constructor(readonly grid: Grid) {
    this.sensed = new Uint8Array(grid.size);
  }

  abstract get actor(): Cell;
  abstract terrainAt(cell: Cell): Terrain;
  abstract propsAt(cell: Cell): Prop[];
  abstract gauges(): Gauge[];

  /** The sides of a cave or tunnel that have a passage. Floors and walls have none. */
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
