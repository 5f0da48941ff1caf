import type { Looks, PropLook } from "../../core/contract/looks.js";
import type { SceneEvent } from "../../core/contract/scene.js";
import type { Cell, Grid, Heading } from "../../core/grid/grid.js";
import { type CellState, tileNumberOf } from "./cell-state.js";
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
