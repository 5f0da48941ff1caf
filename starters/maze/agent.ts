// A maze agent. It counts its own moves, and always walks to the neighbour that it has visited least.
// To do better: the maze wraps at its borders, so it may be walking in circles. The answer "B" drops a
// bookmark, and `bookmark` is N when you step on the Nth again.
// The types are for your editor, which finds them once fogwalk is installed here. It plays without them.
import type { MazeAgent } from "fogwalk";

const MOVES = [
  { move: "U", down: -1, right: 0 },
  { move: "R", down: 0, right: 1 },
  { move: "D", down: 1, right: 0 },
  { move: "L", down: 0, right: -1 },
] as const;

interface Place {
  row: number;
  col: number;
}

// This is called once a game. Use console.log freely: it goes to the agent's log.
const agent: MazeAgent = (_briefing, seed) => {
  const visits: number[][] = []; // By row and column, counted from the start.
  const visitsTo = ({ row, col }: Place): number => visits[row]?.[col] ?? 0;
  function count(place: Place, more: number): void {
    visits[place.row] ??= [];
    visits[place.row][place.col] = visitsTo(place) + more;
  }
  let here: Place = { row: 0, col: 0 };
  let target = here;
  // Math.random takes no seed, so a game that used it could not be repeated.
  let rngState = seed;
  function random(): number {
    rngState = (rngState * 48271 + 1) % 2147483647;
    return rngState / 2147483647;
  }

  return {
    // Returns U, R, D, L or B.
    act({ wall }) {
      if (wall) count(target, Infinity);
      else here = target;
      count(here, 1);
      const choices = MOVES.map(({ move, down, right }) => {
        const place = { row: here.row + down, col: here.col + right };
        return { move, place, cost: visitsTo(place) + random() };
      });
      const best = choices.reduce((one, other) => (other.cost < one.cost ? other : one));
      target = best.place;
      return best.move;
    },
  };
};

export default agent;
