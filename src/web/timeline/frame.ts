import type { Looks, PropLook } from "../../core/contract/looks.js";
import type { SceneEvent } from "../../core/contract/scene.js";
import type { Cell, Grid, Heading, Sides } from "../../core/grid/grid.js";
import type { Tile } from "./tileset.js";

export type Landmark = readonly [PropLook, Cell];

/** A game between two actions, as the board draws it. */
export interface Frame {
  readonly grid: Grid;
  readonly looks: Looks;
  /** By number. A live game adds to them as its cells are asked for. */
  readonly tiles: readonly Tile[];
  readonly step: number;
  /** Where the actor has lately been, ending where it is. Empty for a map with nobody on it. */
  readonly recent: readonly Cell[];
  readonly heading: Heading | undefined;
  readonly event: SceneEvent | undefined;
  /** The few things that are worth showing from any distance. */
  readonly landmarks: readonly Landmark[];
  stateAt(cell: Cell): CellState;
  /** The count of the prop that has one. */
  countAt(cell: Cell): number;
  visitsAt(cell: Cell): number;
}

export const RECENT_STEPS = 24;

export const actorOf = ({ recent }: Frame): Cell => recent[recent.length - 1];

export const tileOf = ({ tiles }: Pick<Frame, "tiles">, state: CellState): Tile => tiles[tileNumberOf(state)];

/** The first cell of each landmark among these. */
export function landmarksIn(states: Int32Array, tiles: readonly Tile[]): Landmark[] {
  const looks = new Set(tiles.flatMap(({ props }) => props.filter(({ landmark }) => landmark)));
  return [...looks]
    .map((look): Landmark => {
      const holds = tiles.map(({ props }) => props.includes(look));
      return [look, states.findIndex((state) => holds[tileNumberOf(state)])];
    })
    .filter(([, cell]) => cell >= 0);
}

/** The sides by which the actor has walked, and above them those at which it has bumped: a byte. */
export type Tracks = number;

/** All that is drawn in one cell, in one integer. From the lowest bit: its tracks, whether it is sensed, its tile. */
export type CellState = number;

const BUMPED_SHIFT = 4;
const SENSED_SHIFT = 8;
const TILE_SHIFT = 9;
const ALL_SIDES = 15;

export const walkedTrack = (heading: Heading): Tracks => 1 << heading;
export const bumpedTrack = (heading: Heading): Tracks => 1 << (BUMPED_SHIFT + heading);

export const cellState = (tile: number, sensed: number, tracks: Tracks): CellState =>
  (tile << TILE_SHIFT) | (sensed << SENSED_SHIFT) | tracks;

export const tileNumberOf = (state: CellState): number => state >>> TILE_SHIFT;
export const isSensed = (state: CellState): boolean => ((state >> SENSED_SHIFT) & 1) === 1;
export const walkedSides = (state: CellState): Sides => state & ALL_SIDES;
export const bumpedSides = (state: CellState): Sides => (state >> BUMPED_SHIFT) & ALL_SIDES;

/** The tile and whether it is sensed, as `2 * tile + sensed`. */
export const sensedTileOf = (state: CellState): number => state >>> SENSED_SHIFT;

/** 1 or 0, by arithmetic: a branch on an explored maze cannot be predicted, and would make late steps slower to draw. */
export const walkedBit = (state: CellState): number => (walkedSides(state) + ALL_SIDES) >> BUMPED_SHIFT;
