import type { AgentFactory } from "../../core/contract/agent.js";
import { ActionSpace } from "../../core/contract/spaces.js";
import { type Cell, distancesFrom, type Grid, type Heading, NOWHERE } from "../../core/grid/grid.js";

export type HouseFormat = "house" | "plain";

export interface House {
  /** The two formats differ in their reports, and in how a mission ends. */
  readonly format: HouseFormat;
  readonly title: string;
  readonly maxSteps: number;
  readonly maxBattery: number;
  readonly grid: Grid;
  /** 1 for each wall. */
  readonly walls: Uint8Array;
  /** 0 to 9 for each cell. */
  readonly dirt: Uint8Array;
  readonly dock: Cell;
}

/** The stays on the dock that fill an empty battery, under the standard rules. */
export const CHARGING_STEPS = 20;
export const MOST_DIRT = 9;
/** What each unit of dirt left adds to the score. */
export const DIRT_PENALTY = 300;

/** The moves, in the order of the headings. */
export const MOVES = ["N", "E", "S", "W"] as const;
export const ACTIONS = [...MOVES, "s", "F"] as const;
export const ACTION_SPACE = new ActionSpace(...MOVES, { word: "s", meaning: "stay" }, { word: "F", meaning: "finish" });

/** A move, `s` to stay, or `F` to finish. */
export type VacuumAction = (typeof ACTIONS)[number];
export type VacuumOutcome = "finished" | "working" | "dead";

export interface VacuumBriefing {
  readonly maxSteps: number;
  readonly maxBattery: number;
  /** The rule `charge`, such as "1/10", where it is not standard. */
  readonly charge?: string;
}

export interface VacuumObservation {
  /** The walled sides, as letters in the order NESW. */
  readonly walls: string;
  readonly dirt: number;
  /** Rounded down. */
  readonly battery: number;
}

export type VacuumAgent = AgentFactory<VacuumBriefing, VacuumObservation, VacuumAction>;

type Layout = Pick<House, "grid" | "walls" | "dock">;

/** Where a move leads, or `NOWHERE` at a wall. */
export function floorBeside({ grid, walls }: Layout, cell: Cell, heading: Heading): Cell {
  const next = grid.neighbour(cell, heading);
  return next === NOWHERE || walls[next] === 1 ? NOWHERE : next;
}

export function distancesFromDock(house: Layout): Int32Array {
  return distancesFrom(house.grid, house.dock, (cell, heading) => floorBeside(house, cell, heading));
}

export const totalDirt = (dirt: Uint8Array): number => dirt.reduce((sum, level) => sum + level, 0);
