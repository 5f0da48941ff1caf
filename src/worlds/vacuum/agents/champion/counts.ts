/** The cells visited, and how many of them were dirty, in each of several regions. */
export class Counts {
  readonly visited: Int32Array;
  readonly dirty: Int32Array;

  constructor(regions: number) {
    this.visited = new Int32Array(regions);
    this.dirty = new Int32Array(regions);
  }

  add(region: number, weight: number, dirt: number): void {
    this.visited[region] += weight;
    if (dirt > 0) this.dirty[region] += weight;
  }

  /** The chance of dirt in a region: the mean of a beta posterior, whose prior counts as `strength` cells. */
  chance(region: number, prior: number, strength: number): number {
    return (this.dirty[region] + strength * prior) / (this.visited[region] + strength);
  }
}
