import { type Cell, EAST, Grid, HEADINGS, type Heading, NOWHERE, SOUTH } from "../../core/grid/grid.js";
import type { Random } from "../../core/grid/random.js";

// Mazes of corridors: junctions on every second row and column, joined through the walls between them.

export class Labyrinth {
  readonly walls: Uint8Array;
  private readonly junctions: Grid;
  private readonly margin: number;

  constructor(
    private readonly grid: Grid,
    private readonly random: Random,
    bordered: boolean,
    chanceOfAny = random.pick([0, 0.25, 1]),
  ) {
    this.walls = new Uint8Array(grid.size).fill(1);
    this.margin = bordered ? 1 : 0;
    this.junctions = new Grid((grid.rows - this.margin) >> 1, (grid.cols - this.margin) >> 1, !bordered);
    this.growTree(chanceOfAny);
  }

  /** Opens this share of the walls between junctions. */
  addLoops(share: number): this {
    for (let junction = 0; junction < this.junctions.size; junction++) {
      for (const heading of [EAST, SOUTH]) {
        const next = this.junctions.neighbour(junction, heading);
        if (next !== NOWHERE && this.random.chance(share)) this.carve(junction, heading, next);
      }
    }
    return this;
  }

  /** Opens a way over the side borders, and one over the top and the bottom. */
  addGates(): this {
    const { junctions, random } = this;
    const west = junctions.cell(random.below(junctions.rows), 0);
    const north = random.below(junctions.cols);
    this.carve(west + junctions.cols - 1, EAST, west);
    this.carve(north + junctions.size - junctions.cols, SOUTH, north);
    return this;
  }

  /**
   * The growing-tree algorithm. Growing from the newest junction is a depth-first search, and gives long winding
   * corridors; growing from any gives many short dead ends.
   */
  private growTree(chanceOfAny: number): void {
    const { junctions, random, walls } = this;
    const growing = [random.below(junctions.size)];
    walls[this.cellOf(growing[0])] = 0;
    while (growing.length > 0) {
      const index = random.chance(chanceOfAny) ? random.below(growing.length) : growing.length - 1;
      const junction = growing[index];
      const ways = HEADINGS.filter((heading) => {
        const next = junctions.neighbour(junction, heading);
        return next !== NOWHERE && walls[this.cellOf(next)] === 1;
      });
      if (ways.length === 0) {
        growing[index] = growing[growing.length - 1];
        growing.pop();
        continue;
      }
      const heading = random.pick(ways);
      const next = junctions.neighbour(junction, heading);
      this.carve(junction, heading, next);
      growing.push(next);
    }
  }

  private carve(from: Cell, heading: Heading, to: Cell): void {
    const end = this.cellOf(to);
    for (let cell = this.cellOf(from); cell !== end; ) {
      cell = this.grid.neighbour(cell, heading);
      this.walls[cell] = 0;
    }
  }

  private cellOf(junction: Cell): Cell {
    const { grid, junctions, margin } = this;
    return grid.cell(margin + 2 * junctions.row(junction), margin + 2 * junctions.col(junction));
  }
}

/** Exactly one way between any two cells, inside a border. */
export function perfect(grid: Grid, random: Random): Uint8Array {
  return new Labyrinth(grid, random, true).walls;
}

/** Many ways between cells, and gates in the border. */
export function looped(grid: Grid, random: Random): Uint8Array {
  return new Labyrinth(grid, random, true).addLoops(random.between(10, 30) / 100).addGates().walls;
}

/** No border: corridors run over the edges, and nothing shows where those are. */
export function seamless(grid: Grid, random: Random): Uint8Array {
  return new Labyrinth(grid, random, false).addLoops(random.pick([0, 0.05])).walls;
}
