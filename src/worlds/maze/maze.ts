import type { AgentFactory } from "../../core/contract/agent.js";
import { ActionSpace, BOOLEAN, integer } from "../../core/contract/spaces.js";
import { type Cell, distancesFrom, type Grid, NOWHERE } from "../../core/grid/grid.js";
import { MAX_SETTING } from "../../core/limits.js";

export interface Maze {
  readonly title: string;
  readonly maxSteps: number;
  readonly grid: Grid;
  /** 1 for each wall. */
  readonly walls: Uint8Array;
  readonly start: Cell;
  readonly treasure: Cell;
}

/** The moves, in the order of the headings. */
export const MOVES = ["U", "R", "D", "L"] as const;
export const ACTIONS = [...MOVES, "B"] as const;

/** Up, right, down, left, or bookmark. */
export type MazeAction = (typeof ACTIONS)[number];
export type MazeOutcome = "solved" | "unsolved";

/** A maze's player is told nothing in advance. */
export type MazeBriefing = Record<never, never>;

export interface MazeObservation {
  /** The last move hit a wall. */
  readonly wall: boolean;
  /** The number of the bookmark just entered, or 0. */
  readonly bookmark: number;
}

export const SPACES = {
  briefing: {},
  observation: { wall: BOOLEAN, bookmark: integer(0, MAX_SETTING) },
  actions: new ActionSpace(...ACTIONS),
};

export type MazeAgent = AgentFactory<MazeBriefing, MazeObservation, MazeAction>;

/** Enough for any sound search to enter every cell that it can. */
export const ampleSteps = (grid: Grid): number => 20 * grid.size;

export function distancesFromStart({ grid, walls, start }: Pick<Maze, "grid" | "walls" | "start">): Int32Array {
  return distancesFrom(grid, start, (cell, heading) => {
    const next = grid.neighbour(cell, heading);
    return walls[next] ? NOWHERE : next;
  });
}
