import { type Cell, NOWHERE } from "../../../../core/grid/grid.js";
import type { Simulation } from "./simulation.js";

/** The connected components of the unvisited places, with every unseen side taken as open. */
export class Regions {
  /** For each region by its number, from 1: its places, their odds of being the end, and its doorways. */
  readonly sizes: Int16Array;
  readonly endOdds: Float64Array;
  readonly doorways: Int16Array;
  /** The number of each place's region. It is 0 for a visited place. */
  readonly labels: Int16Array;
  private readonly stack: Int16Array;

  constructor(places: number) {
    [this.sizes, this.doorways, this.labels, this.stack] = [0, 1, 2, 3].map(() => new Int16Array(places + 1));
    this.endOdds = new Float64Array(places + 1);
  }

  update(simulation: Simulation): void {
    const { labels, doorways } = this;
    labels.fill(0);
    let count = 0;
    for (const door of simulation.doors) {
      const doorway = simulation.behind(door);
      if (simulation.visited[doorway]) continue;
      if (labels[doorway] === 0) this.floodFill(simulation, doorway, ++count);
      doorways[labels[doorway]]++;
    }
  }

  private floodFill({ evidence, visited }: Simulation, from: Cell, label: number): void {
    const { labels, stack } = this;
    let size = 0;
    let endOdds = 0;
    labels[from] = label;
    stack[0] = from;
    for (let top = 1; top > 0; size++) {
      const cell = stack[--top];
      endOdds += evidence.endOdds[cell];
      for (let heading = 0; heading < 4; heading++) {
        const beside = evidence.grid.neighbour(cell, heading);
        if (beside === NOWHERE || visited[beside] || labels[beside]) continue;
        labels[beside] = label;
        stack[top++] = beside;
      }
    }
    this.sizes[label] = size;
    this.endOdds[label] = endOdds;
    this.doorways[label] = 0;
  }
}
