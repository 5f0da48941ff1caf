// A dungeon agent. It takes the exit that it has used least. If that is new and the smell is pungent, it shoots first.
// To do better: keep a map, and use the smells to work out where the Otyughs cannot be.
// The types are for your editor, which finds them once fogwalk is installed here. It plays without them.
import type { DungeonAgent } from "fogwalk";

const SIDES = ["n", "e", "s", "w"] as const;
const BACK = { n: "s", e: "w", s: "n", w: "e" } as const;

// This is called once a game, with the dungeon's settings. Use console.log freely: it goes to the agent's log.
const agent: DungeonAgent = ({ rows, cols }) => {
  const uses = Array.from({ length: rows * cols }, () => ({ n: 0, e: 0, s: 0, w: 0 }));
  let cameBy: keyof typeof BACK = "n";

  return {
    // Returns a move like "m n", "p" to pick, a shot like "s n 1", or "q" to quit.
    act({ event, row, col, exits, smell, quiver, arrows, diamonds }) {
      const used = uses[row * cols + col];
      if (event === "moved" || event === "escaped") used[cameBy]++;
      if (arrows + diamonds > 0) return "p";
      const open = SIDES.filter((side) => exits.includes(side.toUpperCase()));
      const side = open.reduce((one, other) => (used[other] < used[one] ? other : one));
      const risky = smell === "pungent" && used[side] === 0;
      // It takes two hits to kill.
      if (risky && quiver > 0 && event !== "miss" && event !== "killed") return `s ${side} 1`;
      used[side]++;
      cameBy = BACK[side];
      return `m ${side}`;
    },
  };
};

export default agent;
