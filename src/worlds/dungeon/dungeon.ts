import type { AgentFactory } from "../../core/contract/agent.js";
import { type Cell, countSides, type Grid, type Heading, hasSide, NOWHERE, type Sides } from "../../core/grid/grid.js";

export interface DungeonSettings {
  readonly rows: number;
  readonly cols: number;
  /** How many passages there are beyond a spanning tree. */
  readonly interconnectivity: number;
  /** The share of caves with treasure, and of places with an arrow. */
  readonly percent: number;
  readonly wrap: boolean;
  /** With 0, the game is a treasure hunt. */
  readonly otyughs: number;
}

export interface Dungeon {
  readonly settings: DungeonSettings;
  readonly grid: Grid;
  /** The sides of each place that have a passage: north is 1, east 2, south 4 and west 8. */
  readonly exits: Uint8Array;
  /** For each place, 1 with treasure, 1 with an arrow, and 1 with an Otyugh. */
  readonly treasure: Uint8Array;
  readonly arrows: Uint8Array;
  readonly otyughs: Uint8Array;
  readonly start: Cell;
  readonly end: Cell;
}

export const MIN_SIDE = 4;
export const MAX_PLACES = 4_000_000;
/** The least Manhattan distance from the start to the end. */
export const END_DISTANCE = 5;
/**
 * The agent's seed in a single game. The game's seed builds the dungeon, and an agent could try every one until it gave
 * its own. A constant tells it nothing.
 */
export const AGENT_SEED = 1;
export const FIRST_ARROWS = 3;
/** How many of each of the three gems a treasure holds. */
export const GEMS_OF_A_KIND = 2;
export const GEMS_IN_TREASURE = 3 * GEMS_OF_A_KIND;
/** The hits that kill an Otyugh. */
export const FULL_HEALTH = 2;

/** The directions, in the order of the headings. */
export const DIRECTIONS = ["n", "e", "s", "w"] as const;
export const SMELLS = ["none", "faint", "pungent"] as const;
export const EVENTS = ["start", "moved", "escaped", "bumped", "picked", "miss", "wounded", "killed", "empty"] as const;

export type Direction = (typeof DIRECTIONS)[number];
export type Smell = (typeof SMELLS)[number];
export type DungeonEvent = (typeof EVENTS)[number];

/** Move, pick, shoot at a distance, or quit. */
export type DungeonAction = `m ${Direction}` | "p" | `s ${Direction} ${number}` | "q";
export type DungeonOutcome = "won" | "eaten" | "quit" | "exhausted";

/** The moves, in the order of the headings. */
export const MOVES: readonly DungeonAction[] = ["m n", "m e", "m s", "m w"];
export const shot = (heading: Heading, distance: number): DungeonAction => `s ${DIRECTIONS[heading]} ${distance}`;

export interface DungeonBriefing extends DungeonSettings {
  readonly maxSteps: number;
  /** The rule `arrows`, where the player does not start with the standard 3. */
  readonly arrows?: number;
}

export interface DungeonObservation {
  /** What the last action did. */
  readonly event: DungeonEvent;
  readonly row: number;
  readonly col: number;
  /** The sides with a passage, as letters in the order NESW. */
  readonly exits: string;
  readonly smell: Smell;
  /** The player's arrows. The counts after it are of what lies here. */
  readonly quiver: number;
  readonly arrows: number;
  readonly diamonds: number;
  readonly rubies: number;
  readonly sapphires: number;
}

export type DungeonAgent = AgentFactory<DungeonBriefing, DungeonObservation, DungeonAction>;

export type Passages = Pick<Dungeon, "grid" | "exits">;

export const isTunnel = (exits: Sides): boolean => countSides(exits) === 2;

/** Where a passage leads, or `NOWHERE` at a wall. */
export function through({ grid, exits }: Passages, cell: Cell, heading: Heading): Cell {
  return hasSide(exits[cell], heading) ? grid.neighbour(cell, heading) : NOWHERE;
}

export const stepLimit = ({ rows, cols }: Pick<DungeonSettings, "rows" | "cols">): number => 100 * rows * cols;

/** `percent` of a count, rounded up. */
export const shareOf = (percent: number, count: number): number => Math.ceil((percent * count) / 100);

export const countMarked = (marks: Uint8Array): number => marks.reduce((count, mark) => count + mark, 0);
