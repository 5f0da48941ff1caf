const [BETA_1, BETA_2, EPSILON] = [0.9, 0.995, 1e-8];

/** The Adam optimiser, for gradient ascent. */
export class Adam {
  private readonly means: Float64Array;
  private readonly squares: Float64Array;
  private steps = 0;

  constructor(private readonly parameters: Float64Array) {
    this.means = new Float64Array(parameters.length);
    this.squares = new Float64Array(parameters.length);
  }

  /** Moves the parameters along the gradient, and clears it. */
  step(gradient: Float64Array, learningRate: number): void {
    const { parameters, means, squares } = this;
    this.steps++;
    const rate = (learningRate * Math.sqrt(1 - BETA_2 ** this.steps)) / (1 - BETA_1 ** this.steps);
    for (let i = 0; i < parameters.length; i++) {
      means[i] += (1 - BETA_1) * (gradient[i] - means[i]);
      squares[i] += (1 - BETA_2) * (gradient[i] * gradient[i] - squares[i]);
      parameters[i] += (rate * means[i]) / (Math.sqrt(squares[i]) + EPSILON);
    }
    gradient.fill(0);
  }
}
