import { power } from "../../../src/core/math.js";

const [BETA_1, BETA_2, EPSILON] = [0.9, 0.995, 1e-8];

/** The Adam optimiser, for gradient ascent on rows of parameters. */
export class Adam {
  private readonly means: number[][];
  private readonly squares: number[][];
  private steps = 0;

  constructor(private readonly rows: number[][]) {
    [this.means, this.squares] = [1, 2].map(() => rows.map((row) => row.map(() => 0)));
  }

  /** Moves the parameters along the gradient, and clears it. */
  step(gradient: number[][], learningRate: number): void {
    this.steps++;
    const rate = (learningRate * Math.sqrt(1 - power(BETA_2, this.steps))) / (1 - power(BETA_1, this.steps));
    for (const [index, row] of this.rows.entries()) {
      const [slopes, means, squares] = [gradient[index], this.means[index], this.squares[index]];
      for (let i = 0; i < row.length; i++) {
        means[i] += (1 - BETA_1) * (slopes[i] - means[i]);
        squares[i] += (1 - BETA_2) * (slopes[i] * slopes[i] - squares[i]);
        row[i] += (rate * means[i]) / (Math.sqrt(squares[i]) + EPSILON);
      }
      slopes.fill(0);
    }
  }
}
