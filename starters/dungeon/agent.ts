// A dungeon agent. It takes the exit that it has used least, and shoots into it first if the smell is pungent.
// To do better: keep a map, and use the smells to work out where the Otyughs cannot be.
// The types are for your editor, which finds them once fogwalk is installed here. It plays without them.
import type { DungeonAgent } from "fogwalk";

const SIDES = ["n", "e", "s", "w"] as const;

// This is called once a game, with the dungeon's settings. Use console.log freely: it goes to the agent's log.
const agent: DungeonAgent = ({ rows, cols }) => {
  const uses = Array.from({ length: rows * cols }, () => ({ n: 0, e: 0, s: 0, w: 0 }));

  return {
    // Returns a move like "m n", "p" to pick, a shot like "s n 1", or "q" to quit.
    act({ event, row, col, exits, smell, quiver, arrows, diamonds }) {
      if (arrows + diamonds > 0) return "p";
      const used = uses[row * cols + col];
      const open = SIDES.filter((side) => exits.includes(side.toUpperCase()));
      const side = open.reduce((one, other) => (used[other] < used[one] ? other : one));
      // It takes two hits to kill.
      if (smell === "pungent" && quiver > 0 && event !== "miss" && event !== "killed") return `s ${side} 1`;
      used[side]++;
      return `m ${side}`;
    },
  };
};

export default agent;
