import { type Cell, turned, WEST } from "../../../../core/grid/grid.js";
import { UNSEEN, UNVISITED, WALL } from "../floor-plan.js";
import { clamp, type Situation } from "./situation.js";
import { BEYOND, NO_WORK } from "./work-map.js";

const LARGEST_POCKET = 20;
/** Keeps ratios of expected dirt in bounds where there is hardly any. */
const LEAST_DIRT = 0.1;

/** A linear evaluation function: what taking a target next costs, in moves, now and later on. */
export class TargetCost {
  private anotherTrip = 0;
  /** From 0 early in a trip, to 1 when cleaning the way home would use up the range. */
  private lateness = 0;
  /** From 1 on open floor, to 0 in a maze, where a straight line says nothing of the way. */
  private openness = 1;
  /** The cost of each move farther from the dock. */
  private outward = 0;
  /** The size of the pocket last counted for this choice, or 0. */
  private pocketSize = 0;

  constructor(private readonly situation: Situation) {}

  /** Works out what all the targets of one choice have in common. */
  prepare(): void {
    const { robot, belief, work, workload, policy, anotherTrip } = this.situation;
    const distance = robot.plan.home[robot.plan.here];
    const pressure = (distance * (belief.mean + 0.3)) / (robot.range - distance + 1);
    this.anotherTrip = anotherTrip;
    this.lateness = Math.min(1, pressure);
    this.openness = clamp(1 - work.clutter, 0, 1);
    this.pocketSize = 0;
    this.outward =
      policy.outward +
      (distance === 0 ? policy.outwardFromDock : 0) +
      (policy.outwardTurning + policy.outwardTurningInMaze * (1 - this.openness)) * this.lateness ** 2 +
      policy.outwardLate * clamp(pressure - 1, 0, 1) +
      policy.outwardAnotherTrip * anotherTrip +
      (policy.outwardDeep * this.openness * anotherTrip * distance) / (work.reach + 1) +
      (policy.outwardOpen * workload.openSides * Math.min(distance, 10)) / 40;
  }

  of(cell: Cell, moves: number): number {
    return moves + this.ofShape(cell) + this.ofPlace(cell, moves) + this.ofDirt(cell, moves);
  }

  /** What it does to the shape of the work left. Taking the most hemmed-in cell first leaves no scraps. */
  private ofShape(cell: Cell): number {
    const { robot, belief, work, policy } = this.situation;
    const { cells, home, strides, here } = robot.plan;
    let cost = policy.visitedNear * belief.visitedNear(cell);
    if (cell === here + strides[robot.facing]) cost += policy.ahead;
    let sides = 0;
    // The pairs of sides with work that work at the corner between them joins.
    let joins = 0;
    let homeward = false;
    let held = work.at(cell + strides[WEST]);
    for (let heading = 0; heading < 4; heading++) {
      const before = held;
      const side = cell + strides[heading];
      const corner = work.at(side + strides[turned(heading, -1)]);
      held = work.at(side);
      if (corner !== NO_WORK) cost += policy.workAtCorner;
      if (cells[side] === WALL) cost += policy.wallBeside;
      if (held === NO_WORK) continue;
      sides++;
      if (corner !== NO_WORK && before !== NO_WORK) joins++;
      if (held === BEYOND) cost += policy.beyondBeside;
      else if (cells[side] === UNSEEN) cost += policy.unseenBeside;
      else cost += cells[side] === UNVISITED ? policy.unvisitedBeside : policy.dirtyBeside;
      homeward ||=
        cells[side] === UNSEEN ? robot.plan.manhattan(side) < robot.plan.manhattan(cell) : home[side] < home[cell];
    }
    if (sides === 0) cost += policy.deadEnd;
    if (sides - joins > 1) cost += policy.splits;
    if (homeward) cost += policy.workHomeward + policy.workHomewardLate * this.lateness;
    return cost;
  }

  /** Where it lies: how far from the dock, and in a pocket or not. */
  private ofPlace(cell: Cell, moves: number): number {
    const { robot, work, policy } = this.situation;
    const { plan } = robot;
    const { home, here } = plan;
    const farther = home[cell] - home[here];
    let cost = this.outward * farther;
    const retreat =
      policy.retreat + policy.retreatCluttered * work.clutter + policy.retreatAnotherTrip * this.anotherTrip;
    if (moves > 1) cost += policy.jump + (retreat * (moves - farther)) / 2;
    cost +=
      this.openness * (policy.radius + policy.radiusLate * this.lateness) * (this.radius(cell) - this.radius(here));

    if (this.pocketSize === 0 || !work.pocket.has(cell)) this.pocketSize = work.pocketSize(cell, LARGEST_POCKET);
    if (this.pocketSize > LARGEST_POCKET) return cost;
    return (
      cost +
      policy.pocket +
      policy.pocketSmall / Math.sqrt(this.pocketSize) +
      policy.pocketFarther * clamp(farther, -3, 3) +
      (policy.pocketDeep * this.anotherTrip * home[cell]) / (work.reach + 1)
    );
  }

  /** The dirt in it and beside it. */
  private ofDirt(cell: Cell, moves: number): number {
    const { robot, belief, work, policy } = this.situation;
    const { cells, home, strides, here } = robot.plan;
    const spare = robot.range - moves - home[cell];
    const usual = belief.mean + LEAST_DIRT;
    const dirt = belief.at(cell);
    let most = 0;
    for (let heading = 0; heading < 4; heading++) {
      const side = cell + strides[heading];
      if (cells[side] < 0 && work.at(side) !== NO_WORK) most = Math.max(most, belief.at(side));
    }
    let cost = policy.dirtBeside * Math.sqrt(most / usual);
    if (spare === 0) cost += policy.noSpare;
    if (dirt > spare) cost += policy.unfinished;
    if (cells[cell] === UNVISITED) return cost + policy.expectedDirt * Math.sqrt(dirt / usual);
    if (home[cell] < home[here]) cost += policy.dirtyHomeward * (1 - this.lateness);
    return cost + policy.dirty + policy.knownDirt * Math.sqrt(Math.min(dirt, spare) / usual);
  }

  /** The straight line from the dock to a cell. */
  private radius(cell: Cell): number {
    const { grid, dock } = this.situation.robot.plan;
    const down = grid.row(cell) - grid.row(dock);
    const across = grid.col(cell) - grid.col(dock);
    return Math.sqrt(down * down + across * across);
  }
}
