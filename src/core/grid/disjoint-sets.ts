/** Which of the numbers below `size` have been joined, as Kruskal's algorithm needs to know. */
export class DisjointSets {
  /** A member's parent, or for a root the negated size of its set. */
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size).fill(-1);
  }

  root(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] >= 0) {
      const parent = parents[at];
      if (parents[parent] >= 0) parents[at] = parents[parent];
      at = parent;
    }
    return at;
  }

  /** False where the two were joined already. */
  join(a: number, b: number): boolean {
    const { parents } = this;
    const rootA = this.root(a);
    const rootB = this.root(b);
    if (rootA === rootB) return false;
    const larger = parents[rootA] <= parents[rootB] ? rootA : rootB;
    const smaller = rootA + rootB - larger;
    parents[larger] += parents[smaller];
    parents[smaller] = larger;
    return true;
  }
}
