import { START } from "../../core/contract/looks.js";
import { BUMP, type Gauge, type Prop, Scene, type Terrain } from "../../core/contract/scene.js";
import { type Cell, UNREACHED } from "../../core/grid/grid.js";
import { headingOf, type MazeGame } from "./game.js";
import { BOOKMARK, LOOKS, TREASURE } from "./looks.js";
import { distancesFromStart, type MazeAction } from "./maze.js";

export class MazeScene extends Scene<MazeAction> {
  private readonly reachable: number;
  private entered = 1;

  constructor(private readonly game: MazeGame) {
    super(game.map.grid, LOOKS);
    this.reachable = distancesFromStart(game.map).reduce((count, moves) => count + Number(moves !== UNREACHED), 0);
    this.sense(game.cell);
  }

  get actor(): Cell {
    return this.game.cell;
  }

  terrainAt(cell: Cell): Terrain {
    return this.game.map.walls[cell] ? "wall" : "floor";
  }

  propsAt(cell: Cell): Prop[] {
    const { map, treasure } = this.game;
    const bookmark = this.game.bookmarkAt(cell);
    const props: Prop[] = [];
    if (cell === map.start) props.push({ look: START });
    if (cell === treasure) props.push({ look: TREASURE });
    if (bookmark) props.push({ look: BOOKMARK, count: bookmark });
    return props;
  }

  gauges(): Gauge[] {
    return [{ name: "Explored", value: this.entered, most: this.reachable }];
  }

  protected update(action: MazeAction): void {
    const { cell, observation, won } = this.game;
    if (action === "B") {
      this.changed.push(cell);
      this.event = { kind: "bookmark", text: `Placed bookmark ${this.game.bookmarkAt(cell)}` };
      return;
    }
    this.heading = headingOf(action);
    if (observation.wall) {
      this.sense(this.grid.neighbour(cell, this.heading));
      this.event = { kind: BUMP, text: "Hit a wall" };
      return;
    }
    if (this.sense(cell)) this.entered++;
    if (won && cell === this.game.treasure) this.event = { kind: "treasure", text: "Found the treasure" };
    else if (observation.bookmark) this.event = { kind: "recall", text: `Met bookmark ${observation.bookmark}` };
  }
}
