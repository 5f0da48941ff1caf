import type { Heading, Sides } from "../../core/grid/grid.js";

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
