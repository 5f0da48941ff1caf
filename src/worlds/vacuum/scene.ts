import { BUMP, type Gauge, type Prop, Scene, type Terrain } from "../../core/contract/scene.js";
import { type Cell, HEADINGS, NOWHERE, UNREACHED } from "../../core/grid/grid.js";
import { headingOf, type VacuumGame } from "./game.js";
import { distancesFromDock, type VacuumAction } from "./house.js";
import { DIRT, DOCK, LOOKS } from "./looks.js";

export class VacuumScene extends Scene<VacuumAction> {
  private readonly reachable: number;
  private entered = 0;
  private steps = 0;
  private dirtLeft: number;

  constructor(private readonly game: VacuumGame) {
    super(game.map.grid, LOOKS);
    this.reachable = distancesFromDock(game.map).reduce((count, moves) => count + Number(moves !== UNREACHED), 0);
    this.dirtLeft = game.dirtLeft;
    this.lookAround();
  }

  get actor(): Cell {
    return this.game.cell;
  }

  terrainAt(cell: Cell): Terrain {
    return this.game.map.walls[cell] ? "wall" : "floor";
  }

  propsAt(cell: Cell): Prop[] {
    if (cell === this.game.map.dock) return [{ look: DOCK }];
    const count = this.game.dirt[cell];
    return count > 0 ? [{ look: DIRT, count }] : [];
  }

  gauges(): Gauge[] {
    const { battery, dirtLeft, dirtAtStart, map } = this.game;
    return [
      { name: "Explored", value: this.entered, most: this.reachable },
      { name: "Battery", value: battery, most: map.maxBattery },
      { name: "Dirt left", value: dirtLeft, most: dirtAtStart },
    ];
  }

  protected update(action: VacuumAction): void {
    const { cell, dirt, dirtLeft, docked, steps, outcome } = this.game;
    const moving = action !== "s" && action !== "F";
    if (moving) this.heading = headingOf(action);
    if (outcome === "failed") this.event = { kind: BUMP, text: "Tried a move that cannot be made" };
    else if (action === "F") this.event = { kind: "finish", text: "Finished" };
    else if (dirtLeft < this.dirtLeft) {
      this.changed.push(cell);
      if (dirt[cell] === 0) this.event = { kind: "clean", text: "Cleaned the last dirt here" };
    } else if (moving && steps > this.steps) {
      this.lookAround();
      if (docked) this.event = { kind: "dock", text: "Came home to the dock" };
    }
    if (outcome === "dead") this.event = { kind: "dead", text: "The battery died" };
    this.steps = steps;
    this.dirtLeft = dirtLeft;
  }

  /** Floor beside the robot stays under fog, because its dirt has not been sensed. */
  private lookAround(): void {
    const { cell, map } = this.game;
    if (!this.sense(cell)) return;
    this.entered++;
    for (const heading of HEADINGS) {
      const beside = this.grid.neighbour(cell, heading);
      if (beside !== NOWHERE && map.walls[beside]) this.sense(beside);
    }
  }
}
