import { Game, notAnAction } from "../../core/contract/game.js";
import { type Cell, HEADING_NAMES, type Heading, hasSide, SIDE_LETTERS, type Sides } from "../../core/grid/grid.js";
import {
  ACTIONS,
  DIRT_PENALTY,
  type House,
  totalDirt,
  type VacuumAction,
  type VacuumObservation,
  type VacuumOutcome,
} from "./house.js";
import { type ChargeRate, chargeRateOf } from "./rules.js";

/** By heading. They are made once, since a learner that plays at random breaks a rule in most games. */
const [INTO_WALL, WITHOUT_BATTERY] = ["into a wall", "with an empty battery"].map((how) =>
  HEADING_NAMES.map((way) =>
    Object.freeze({ kind: "illegal-move", message: `The robot tried to move ${way} ${how}.` }),
  ),
);

export class VacuumGame extends Game<VacuumObservation, VacuumAction, VacuumOutcome> {
  /** Where the robot is. */
  cell: Cell;
  /** The dirt now in each cell. */
  dirt: Uint8Array;
  readonly dirtAtStart: number;
  dirtLeft: number;
  /** @internal */
  readonly chargeRate: ChargeRate;
  private wholeUnits: number;
  /** The battery's fraction of a unit, in parts of `1 / chargeRate.steps`, so that charging is exact. */
  private fraction = 0;
  private readonly walledSides: Uint8Array;
  /** Short games hardly leave the dock, and this spares them a cache miss. */
  private readonly walledAtDock: Sides;
  private readonly dock: Cell;

  /**
   * @param charge The rule, where it is not standard.
   * @param origin The game that this is a fork of.
   */
  constructor(
    readonly map: House,
    charge?: string,
    origin?: VacuumGame,
  ) {
    super("working");
    this.dock = map.dock;
    this.cell = map.dock;
    this.walledSides = origin?.walledSides ?? walledSidesOf(map);
    this.walledAtDock = origin?.walledAtDock ?? this.walledSides[map.dock];
    this.dirt = origin ? map.dirt : map.dirt.slice();
    this.dirtAtStart = origin?.dirtAtStart ?? totalDirt(map.dirt);
    this.dirtLeft = this.dirtAtStart;
    this.chargeRate = origin?.chargeRate ?? chargeRateOf(charge, map.maxBattery);
    this.wholeUnits = map.maxBattery;
    this.settle();
  }

  /** Rounded down. */
  get battery(): number {
    return this.wholeUnits;
  }

  get docked(): boolean {
    return this.cell === this.dock;
  }

  private get walled(): Sides {
    return this.docked ? this.walledAtDock : this.walledSides[this.cell];
  }

  protected observe(): VacuumObservation {
    return { walls: SIDE_LETTERS[this.walled], dirt: this.docked ? 0 : this.dirt[this.cell], battery: this.battery };
  }

  protected computeScore(): number {
    const { outcome } = this;
    const dirt = DIRT_PENALTY * this.dirtLeft;
    if (outcome === undefined) return this.steps + dirt;
    const { maxSteps } = this.map;
    if (outcome === "failed") return 2 * maxSteps + DIRT_PENALTY * this.dirtAtStart + 2000;
    if (outcome === "dead") return maxSteps + dirt + 2000;
    if (this.docked) return this.steps + dirt;
    return outcome === "finished" ? maxSteps + dirt + 3000 : this.steps + dirt + 1000;
  }

  get won(): boolean {
    return this.outcome !== undefined && this.outcome !== "failed" && this.docked && this.dirtLeft === 0;
  }

  clone(): VacuumGame {
    return this.copyWith({ dirt: this.dirt.slice() });
  }

  /** @internal */
  override fork(): VacuumGame {
    return new VacuumGame(this.map, undefined, this);
  }

  protected apply(action: VacuumAction): void {
    if (action === "F") this.outcome = "finished";
    else if (this.steps === this.map.maxSteps) this.answerLastCall(action);
    else if (action === "s") this.stay();
    else this.move(headingOf(action));
  }

  /** The steps ran out on the dock, and the algorithm did not take its one chance to finish. */
  private answerLastCall(action: VacuumAction): void {
    if (!ACTIONS.includes(action)) throw notAnAction(action);
    this.outcome = "working";
  }

  private stay(): void {
    if (this.docked) this.charge();
    else {
      this.wholeUnits--;
      if (this.dirt[this.cell] > 0) {
        if (this.dirt === this.map.dirt) this.dirt = this.dirt.slice();
        this.dirt[this.cell]--;
        this.dirtLeft--;
      }
    }
    this.steps++;
    this.settle();
  }

  private charge(): void {
    const { units, steps } = this.chargeRate;
    const parts = this.fraction + units;
    const gained = Math.floor(parts / steps);
    const full = this.wholeUnits + gained >= this.map.maxBattery;
    this.wholeUnits = full ? this.map.maxBattery : this.wholeUnits + gained;
    this.fraction = full ? 0 : parts - gained * steps;
  }

  private move(heading: Heading): void {
    const walled = hasSide(this.walled, heading);
    if (walled || this.wholeUnits === 0) {
      this.fail((walled ? INTO_WALL : WITHOUT_BATTERY)[heading]);
      return;
    }
    this.cell = this.map.grid.neighbour(this.cell, heading);
    this.wholeUnits--;
    this.steps++;
    this.settle();
  }

  private settle(): void {
    const { docked, map } = this;
    if (!docked) {
      if (this.wholeUnits === 0) this.outcome = "dead";
      else if (this.steps === map.maxSteps) this.outcome = "working";
    } else if (map.format === "plain") {
      if (this.dirtLeft === 0) this.outcome = "finished";
      else if (this.steps === map.maxSteps) this.outcome = "working";
    }
  }
}

function walledSidesOf({ grid, walls }: House): Uint8Array {
  const { rows, cols } = grid;
  const walled = new Uint8Array(grid.size);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, cell++) {
      const north: Sides = row === 0 ? 1 : walls[cell - cols];
      const east: Sides = col === cols - 1 ? 1 : walls[cell + 1];
      const south: Sides = row === rows - 1 ? 1 : walls[cell + cols];
      const west: Sides = col === 0 ? 1 : walls[cell - 1];
      walled[cell] = north | (east << 1) | (south << 2) | (west << 3);
    }
  }
  return walled;
}

export function headingOf(move: VacuumAction): Heading {
  switch (move) {
    case "N":
      return 0;
    case "E":
      return 1;
    case "S":
      return 2;
    case "W":
      return 3;
    default:
      throw notAnAction(move);
  }
}
