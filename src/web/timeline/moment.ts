import type { Figure, Prop, SceneEvent, Terrain } from "../../core/contract/scene.js";
import type { Cell, Grid, Heading, Sides } from "../../core/grid/grid.js";

/** All that is drawn in one cell, packed into the bits of an integer. */
export type Marks = number;

export const TERRAIN: Readonly<Record<Terrain, Marks>> = { floor: 0, wall: 1, cave: 2, tunnel: 3 };
export const TERRAIN_BITS: Marks = 3;
export const SENSED: Marks = 4;

/** Where each set of four sides starts. */
export const PASSAGES = 3;
export const WALKED = 7;
export const BUMPED = 11;
export const sidesIn = (marks: Marks, set: number): Sides => (marks >> set) & 15;

/** In the order in which they are drawn. */
export const PROP_KINDS = [
  "faint",
  "pungent",
  "start",
  "exit",
  "dock",
  "dirt",
  "treasure",
  "bookmark",
  "slain",
  "wounded",
  "otyugh",
  "gems",
  "arrow",
] as const satisfies readonly Prop["kind"][];

const FIRST_PROP = 15;
export const ANY_PROP: Marks = -1 << FIRST_PROP;
export const PROP = Object.fromEntries(PROP_KINDS.map((kind, i) => [kind, 1 << (FIRST_PROP + i)])) as Readonly<
  Record<Prop["kind"], Marks>
>;

export const LANDMARK_KINDS = ["start", "exit", "dock", "treasure"] as const;
export type Landmark = readonly [(typeof LANDMARK_KINDS)[number], Cell];

/** A game between two actions, as the board draws it. */
export interface Moment {
  readonly grid: Grid;
  readonly figure: Figure;
  readonly step: number;
  /** Where the actor has lately been, ending where it is. */
  readonly recent: readonly Cell[];
  readonly heading: Heading | undefined;
  readonly event: SceneEvent | undefined;
  /** The few things that are worth showing from any distance. */
  readonly landmarks: readonly Landmark[];
  marksAt(cell: Cell): Marks;
  /** The number on a bookmark, or how much of something lies there. */
  countAt(cell: Cell): number;
  visitsAt(cell: Cell): number;
}

export const RECENT_STEPS = 24;

export const actorOf = ({ recent }: Moment): Cell => recent[recent.length - 1];
