import { type Cell, type Heading, opposite } from "../../../../core/grid/grid.js";
import { type FloorPlan, UNVISITED } from "../floor-plan.js";
import type { Route } from "../search.js";

// Shortest ways between the dock and a cell, over as many targets as they can.

export const routeHome = (plan: FloorPlan): Route => descend(plan, plan.here).reverse();

export const routeOut = (plan: FloorPlan, to: Cell): Route => descend(plan, to).map(opposite);

/** The moves from a cell to the dock, in order. Each is chosen by what it and the move after it would pass. */
function descend(plan: FloorPlan, from: Cell): Heading[] {
  const { cells, strides } = plan;
  const moves: Heading[] = [];
  for (let cell = from; cell !== plan.dock; ) {
    let best = 0;
    let most = -1;
    for (let heading = 0; heading < 4; heading++) {
      if (!plan.leadsHome(cell, heading)) continue;
      const next = cell + strides[heading];
      let interest = cells[next] === UNVISITED ? 4 : cells[next] > 0 ? 2 : 0;
      for (let then = 0; then < 4; then++)
        if (cells[next + strides[then]] !== 0 && plan.leadsHome(next, then)) interest++;
      if (interest > most) best = heading;
      most = Math.max(most, interest);
    }
    moves.push(best);
    cell += strides[best];
  }
  return moves;
}
