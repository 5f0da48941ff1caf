import type { Heading } from "../../../../core/grid/grid.js";
import { cellsWhere } from "./window.js";

/** Whether a position's row is odd (2) and whether its column is (1). */
export type Parity = number;

export const parityOf = (row: number, col: number): Parity => ((row & 1) << 1) | (col & 1);
export const parityAfter = (parity: Parity, heading: Heading): Parity => parity ^ (heading & 1 ? 1 : 2);

/** A place's role is its parity counted from a junction. The two roles between these are doorways. */
const [JUNCTION, PILLAR] = [0, 3];
const CELLS_BY_PARITY = [0, 1, 2, 3].map((parity) => cellsWhere((down, right) => parityOf(down, right) === parity));

/** The chance of a walled junction, or of a missing pillar. */
const FLAW = 0.002;
/** The lattice may shift, as it does over the border of a maze whose side is odd. */
const SHIFT = 0.001;
const MISFIT = 0.0003;

/** Where a labyrinth's lattice lies: its junctions are open, its pillars are walls, and only its doorways vary. */
export class Lattice {
  /** The chance that the junctions have each parity. */
  private readonly phases = new Float64Array(4).fill(1 / 4);
  /** The chance that the place in focus has each role. */
  private readonly roles = new Float64Array(4);
  private parity: Parity = 0;

  /** Turns to a place, given the passages and the walls in its window. */
  focus(parity: Parity, passages: number, walls: number): void {
    const { roles, phases } = this;
    this.parity = parity;
    let total = 0;
    for (let role = 0; role < 4; role++) {
      const fits = (walls & CELLS_BY_PARITY[role]) === 0 && (passages & CELLS_BY_PARITY[role ^ PILLAR]) === 0;
      roles[role] = phases[role ^ parity] * (fits ? 1 : MISFIT);
      total += roles[role];
    }
    for (let role = 0; role < 4; role++) roles[role] /= total;
  }

  get chanceOfDoorway(): number {
    return this.roles[1] + this.roles[2];
  }

  /** @param shut The chance of a wall, should the place be a doorway. */
  chanceOfWall(shut: number): number {
    return this.roles[JUNCTION] * FLAW + this.chanceOfDoorway * shut + this.roles[PILLAR] * (1 - FLAW);
  }

  learn(wall: boolean, shut: number): void {
    const expected = this.chanceOfWall(shut);
    for (let role = 0; role < 4; role++) {
      const chance = role === JUNCTION ? FLAW : role === PILLAR ? 1 - FLAW : shut;
      const gain = wall ? chance / expected : (1 - chance) / (1 - expected);
      this.phases[role ^ this.parity] = (1 - 4 * SHIFT) * this.roles[role] * gain + SHIFT;
    }
  }
}
