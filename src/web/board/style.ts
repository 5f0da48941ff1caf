import type { Palette } from "../../core/contract/palette.js";
import type { Cell } from "../../core/grid/grid.js";

/** What is drawn where the agent has not sensed: nothing, the map through a mist, or the map as it is. */
export type Fog = "thick" | "thin" | "none";

/** What the editor points out on a map. */
export interface Annotations {
  readonly cursor?: Cell;
  /** The cells at which there is a problem. */
  readonly flagged: ReadonlySet<Cell>;
  isHatched(cell: Cell): boolean;
}

/** How a frame is drawn. */
export interface Style {
  readonly palette: Palette;
  /** The actor's colour. */
  readonly player: string;
  readonly fog: Fog;
  readonly trail: boolean;
  /** The count of visits that is hottest. Without it there is no heat map. */
  readonly hottest?: number;
  /** A route to point out from the actor, such as a shot being aimed. */
  readonly pointer?: readonly Cell[];
  readonly annotations?: Annotations;
}
