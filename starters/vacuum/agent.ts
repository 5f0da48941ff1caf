// A vacuum agent. It wanders, cleans what it finds, and retraces its steps while it still can get home.
// To do better: keep a map, head for places not yet seen, and take the shortest way back.
// The types are for your editor, which finds them once fogwalk is installed here. It plays without them.
import type { VacuumAction, VacuumAgent } from "fogwalk";

const SIDES = ["N", "E", "S", "W"] as const;
const BACK = { N: "S", E: "W", S: "N", W: "E" } as const;

// This is called once a game. Use console.log freely: it goes to the agent's log.
const agent: VacuumAgent = ({ maxSteps, maxBattery }, seed) => {
  const wayHome: VacuumAction[] = [];
  let stepsLeft = maxSteps;
  // Math.random takes no seed, so a game that used it could not be repeated.
  let rngState = seed;
  function randomBelow(count: number): number {
    rngState = (rngState * 48271 + 1) % 2147483647;
    return rngState % count;
  }

  return {
    // `walls` is like "NW". Returns N, E, S, W, s (stay) or F (finish).
    act({ walls, dirt, battery }) {
      const steps = stepsLeft--;
      const openSides = SIDES.filter((side) => !walls.includes(side));
      if (wayHome.length === 0) {
        // On the dock, where staying charges.
        const usefulCharge = Math.min(maxBattery, steps);
        if (usefulCharge < 3 || openSides.length === 0) return "F";
        if (battery < usefulCharge) return "s";
      } else if (Math.min(battery, steps) < wayHome.length + 2) {
        return wayHome.pop() ?? "F";
      }
      if (dirt > 0) return "s";
      const move = openSides[randomBelow(openSides.length)];
      wayHome.push(BACK[move]);
      return move;
    },
  };
};

export default agent;
