import { BUMP, type Gauge, type Prop, Scene, type SceneEvent, type Terrain } from "../../core/contract/scene.js";
import { type Cell, HEADING_NAMES, type Sides } from "../../core/grid/grid.js";
import { listed } from "../../core/text/text.js";
import { countMarked, type DungeonAction, FULL_HEALTH, isTunnel, type Smell } from "./dungeon.js";
import type { DungeonGame } from "./game.js";
import { ARROW, END, FAINT, GEMS, LOOKS, OTYUGH, PUNGENT, SLAIN, START, WOUNDED } from "./looks.js";
import { distanceOf, headingOf, landing } from "./rules.js";

export class DungeonScene extends Scene<DungeonAction> {
  /** What was smelt in each place, when the player was last there. */
  private readonly smells = new Map<Cell, Smell>();
  /** What lay in the player's place before the last action, in words. */
  private haul = "";
  private readonly mostArrows: number;

  constructor(private readonly game: DungeonGame) {
    super(game.map.grid, LOOKS);
    this.mostArrows = game.quiver + countMarked(game.map.arrows);
    if (game.map.settings.otyughs === 0) this.sensed.fill(1);
    this.lookAround();
  }

  get actor(): Cell {
    return this.game.cell;
  }

  terrainAt(cell: Cell): Terrain {
    return isTunnel(this.game.map.exits[cell]) ? "tunnel" : "cave";
  }

  override passagesAt(cell: Cell): Sides {
    return this.game.map.exits[cell];
  }

  propsAt(cell: Cell): Prop[] {
    const { map, treasure, arrows, health } = this.game;
    const smell = this.smells.get(cell) ?? "none";
    const props: Prop[] = [];
    if (smell !== "none") props.push({ look: smell === "faint" ? FAINT : PUNGENT });
    if (cell === map.start) props.push({ look: START });
    if (cell === map.end) props.push({ look: END });
    if (map.otyughs[cell]) props.push({ look: health[cell] === FULL_HEALTH ? OTYUGH : health[cell] ? WOUNDED : SLAIN });
    if (treasure[cell]) props.push({ look: GEMS });
    if (arrows[cell]) props.push({ look: ARROW });
    return props;
  }

  gauges(): Gauge[] {
    const { quiver, gems, gemsInAll } = this.game;
    return [
      { name: "Explored", value: this.smells.size, most: this.grid.size },
      { name: "Arrows", value: quiver, most: this.mostArrows },
      { name: "Gems", value: gems, most: gemsInAll },
    ];
  }

  protected update(action: DungeonAction): void {
    if (this.game.outcome === "failed" || action === "q") return;
    if (action !== "p") this.heading = headingOf(action);
    this.event = this.eventOf(action);
    this.lookAround();
  }

  private eventOf(action: DungeonAction): SceneEvent | undefined {
    const { observation, outcome, map, cell } = this.game;
    const { event } = observation;
    if (outcome === "eaten") return { kind: "eaten", text: "Eaten by an Otyugh" };
    if (outcome === "won") return { kind: "exit", text: "Reached the end cave" };
    if (event === "bumped") return { kind: BUMP, text: "Hit a wall" };
    if (event === "escaped") return { kind: "escape", text: "Escaped a wounded Otyugh" };
    if (event === "picked") return { kind: "pick", text: `Picked up ${this.haul || "nothing"}` };
    if (event === "empty") return { kind: "empty", text: "Had no arrow to shoot" };
    if (event === "moved") return undefined;

    const flight: Cell[] = [];
    const heading = headingOf(action);
    const cave = landing(map, cell, heading, distanceOf(action), (place) => flight.push(place));
    if (event !== "miss") this.changed.push(cave);
    const effect = event === "miss" ? "missed" : `${event} an Otyugh`;
    return {
      kind: event,
      text: `Shot ${HEADING_NAMES[heading]} at distance ${distanceOf(action)}, and ${effect}`,
      flight,
    };
  }

  private lookAround(): void {
    const { cell, observation } = this.game;
    this.smells.set(cell, observation.smell);
    this.haul = listed(
      [observation.diamonds > 0 && "gems", observation.arrows > 0 && "an arrow"].filter((item) => item !== false),
    );
    if (!this.sense(cell)) this.changed.push(cell);
  }
}
