import type { Looks } from "../contract/looks.js";
import { type Gauge, Scene, type Terrain } from "../contract/scene.js";
import { type Cell, Grid, type Heading } from "../grid/grid.js";

/** Far more than a person will walk in one direction. */
const SIDE = 4096;

/**
 * A map as its player would draw it on a blank sheet, from observations alone. It starts in the middle,
 * so it tells nothing of the real map's size, or of where that wraps.
 */
export abstract class DeadReckoningScene<Action extends string> extends Scene<Action> {
  protected place: Cell;
  protected readonly origin: Cell;
  private readonly walls = new Set<Cell>();

  protected constructor(looks: Looks) {
    super(new Grid(SIDE, SIDE, true), looks);
    this.origin = this.grid.cell(SIDE / 2, SIDE / 2);
    this.place = this.origin;
    this.sense(this.place);
  }

  get actor(): Cell {
    return this.place;
  }

  terrainAt(cell: Cell): Terrain {
    return this.walls.has(cell) ? "wall" : "floor";
  }

  gauges(): Gauge[] {
    return [];
  }

  protected walk(heading: Heading): void {
    this.place = this.grid.neighbour(this.place, heading);
    this.sense(this.place);
  }

  protected drawWall(heading: Heading): void {
    const wall = this.grid.neighbour(this.place, heading);
    this.walls.add(wall);
    this.sense(wall);
  }
}
