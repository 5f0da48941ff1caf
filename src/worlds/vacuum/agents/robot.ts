import { impossible } from "../../../core/contract/agent.js";
import {
  distancesFrom,
  HEADING_NAMES,
  type Heading,
  hasSide,
  NOWHERE,
  SIDE_LETTERS,
  type Sides,
  sidesOf,
} from "../../../core/grid/grid.js";
import { MAX_CELLS } from "../../../core/limits.js";
import { headingOf } from "../game.js";
import { MOST_DIRT, type VacuumAction, type VacuumBriefing, type VacuumObservation } from "../house.js";
import { chargeRateOf } from "../rules.js";
import { FloorPlan, UNSEEN, UNVISITED, WALL } from "./floor-plan.js";

/** Keeps a sum of fractions that should be whole from falling just short. */
const ROUNDING = 1e-7;

/** What an agent knows for certain, by dead reckoning: the floor plan, the battery and the steps left. */
export class Robot {
  readonly plan = new FloorPlan();
  readonly maxBattery: number;
  /** What a stay on the dock adds to the battery. It may be 0. */
  readonly chargeRate: number;
  stepsLeft: number;
  /** Rounded down, as it is sensed. */
  battery: number;
  /** The battery's fraction of a unit. */
  private fraction = 0;

  constructor({ maxSteps, maxBattery, charge }: VacuumBriefing) {
    const { units, steps } = chargeRateOf(charge, maxBattery);
    this.chargeRate = units / steps;
    this.maxBattery = maxBattery;
    this.battery = maxBattery;
    this.stepsLeft = maxSteps;
  }

  get docked(): boolean {
    return this.plan.here === this.plan.dock;
  }

  /** The steps that can be taken before the robot must be on the dock. */
  get range(): number {
    return Math.min(this.battery, this.stepsLeft);
  }

  /** Whether the known way home is too long. Only being overruled leads to this. */
  get stranded(): boolean {
    return this.range < this.plan.home[this.plan.here];
  }

  /** Whether a stay on the dock can add to the range. It uses up a step, so not once the battery would outlast them. */
  get gainsByCharging(): boolean {
    return this.chargeRate > 0 && this.battery < Math.min(this.maxBattery, this.stepsLeft - 1);
  }

  /** About how much battery the steps left can use, with the stays that charge it. */
  get budget(): number {
    return this.range + ((this.stepsLeft - this.range) * this.chargeRate) / (1 + this.chargeRate);
  }

  /** The most range that charging from now on can give. */
  get rangeAfterCharging(): number {
    const { battery, fraction, stepsLeft, chargeRate } = this;
    const stays = Math.max(0, Math.floor((stepsLeft - battery - fraction) / (1 + chargeRate)));
    const charged = Math.floor(battery + fraction + stays * chargeRate + ROUNDING);
    const oneMore = Math.min(
      Math.floor(battery + fraction + (stays + 1) * chargeRate + ROUNDING),
      stepsLeft - stays - 1,
    );
    return Math.min(this.maxBattery, stepsLeft, Math.max(charged, oneMore));
  }

  /** Takes in an action and what followed it. True on a first visit. Throws if no house could give this. */
  observe({ walls, dirt, battery }: VacuumObservation, action?: VacuumAction): boolean {
    const { plan } = this;
    const sides = sidesOf(walls);
    if (SIDE_LETTERS[sides] !== walls) throw impossible("the walls are not letters in the order NESW");
    if (!Number.isInteger(dirt) || dirt < 0 || dirt > MOST_DIRT) throw impossible(`no cell holds ${dirt} dirt`);
    if (!Number.isInteger(battery) || battery < 0 || battery > this.maxBattery)
      throw impossible(`a battery of size ${this.maxBattery} cannot hold ${battery}`);
    if (action !== undefined && action !== "F") this.perform(action, battery);
    this.battery = battery;

    this.checkWalls(sides);
    const expected = this.docked ? 0 : plan.cells[plan.here];
    if (expected !== UNVISITED && dirt !== expected)
      throw impossible(`this cell should hold ${expected} dirt, not ${dirt}`);
    if (plan.cells[plan.here] !== UNVISITED) return false;
    if (plan.boxArea > MAX_CELLS) throw impossible("no house is this large");
    plan.addVisit(sides, dirt);
    return true;
  }

  /** The first move of a shortest way home. A stranded robot's only hope is that unseen cells are floor. */
  headingHome(): Heading {
    const { plan } = this;
    const { grid, cells, strides, dock, here } = plan;
    if (!this.stranded || grid.manhattan(here, dock) > this.range) return plan.headingHome(here);
    const distances = distancesFrom(grid, dock, (cell, heading) => {
      const next = grid.neighbour(cell, heading);
      return next === NOWHERE || cells[next] === WALL ? NOWHERE : next;
    });
    return strides.findIndex((stride) => distances[here + stride] === distances[here] - 1);
  }

  private perform(action: VacuumAction, battery: number): void {
    const { plan } = this;
    if (this.stepsLeft-- === 0) throw impossible("the steps have run out");
    if (action === "s" && this.docked) {
      // Any gain is believed, since a course's own referee may charge at its own rate without saying so.
      if (battery < this.battery) throw impossible(`charging lowered the battery from ${this.battery} to ${battery}`);
      const over = this.battery + this.fraction + this.chargeRate - battery;
      this.fraction = battery < this.maxBattery && over > 0 && over < 1 ? over : 0;
      return;
    }
    if (battery !== this.battery - 1) throw impossible(`a step took the battery from ${this.battery} to ${battery}`);
    if (action === "s") {
      if (plan.cells[plan.here] > 0) plan.cells[plan.here]--;
      return;
    }
    const heading = headingOf(action);
    const next = plan.here + plan.strides[heading];
    if (plan.cells[next] === WALL) throw impossible(`the move ${HEADING_NAMES[heading]} was into a wall`);
    plan.here = next;
  }

  private checkWalls(walls: Sides): void {
    const { cells, strides, here } = this.plan;
    for (let heading = 0; heading < 4; heading++) {
      const known = cells[here + strides[heading]];
      if (known === UNSEEN || (known === WALL) === hasSide(walls, heading)) continue;
      throw impossible(`the cell to the ${HEADING_NAMES[heading]} was ${known === WALL ? "a wall" : "floor"} before`);
    }
  }
}
