/** Sorts the steps of a game by what they were spent on. */
export interface StepClassifier<Action extends string = string, Kind extends string = string> {
  /** Every kind of step, in the order in which to show them. */
  readonly kinds: readonly Kind[];
  /** The kind of the step that the game has just taken. It must be told of every step. */
  kindOf(action: Action): Kind;
}

/** The kinds that every world has, in which an agent walks about. */
export const MOVE_KINDS = ["new ground", "retracing"] as const;

/** Returns what tells a move to a new cell from a move to one that was visited before. */
export function moveClassifier(cells: number, start: number): (to: number) => (typeof MOVE_KINDS)[number] {
  const visited = new Uint8Array(cells);
  visited[start] = 1;
  return (to) => {
    const kind = MOVE_KINDS[visited[to]];
    visited[to] = 1;
    return kind;
  };
}
