import { disc, type Looks, PLAYER, type PropLook } from "../../src/core/contract/looks.js";
import { type Gauge, type Prop, Scene, type Terrain } from "../../src/core/contract/scene.js";
import { type Cell, EAST, Grid, WEST } from "../../src/core/grid/grid.js";
import type { CorridorAction, CorridorGame } from "./game.js";

const DOOR: PropLook = {
  label: "door",
  glyph: "D",
  landmark: true,
  sprite: [
    { d: "M6 2h12v20H6z", fill: "#b5442e", stroke: "paper" },
    { d: disc(15, 13, 1.3), fill: "#ffe9a3" },
  ],
};

export const LOOKS: Looks = { figure: PLAYER, props: [DOOR] };

export class CorridorScene extends Scene<CorridorAction> {
  private explored = 1;

  constructor(private readonly game: CorridorGame) {
    super(new Grid(1, game.map.length, false), LOOKS);
    this.sense(game.cell);
  }

  get actor(): Cell {
    return this.game.cell;
  }

  terrainAt(): Terrain {
    return "floor";
  }

  propsAt(cell: Cell): Prop[] {
    return cell === this.game.map.door ? [{ look: DOOR }] : [];
  }

  gauges(): Gauge[] {
    return [{ name: "Explored", value: this.explored, most: this.grid.size }];
  }

  protected update(action: CorridorAction): void {
    this.heading = action === "left" ? WEST : EAST;
    if (this.sense(this.game.cell)) this.explored++;
    if (this.game.won) this.event = { kind: "door", text: "Found the door" };
  }
}
