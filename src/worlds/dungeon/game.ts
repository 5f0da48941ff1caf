import { Game, notAnAction } from "../../core/game.js";
import { type Cell, type Heading, NOWHERE, SIDE_LETTERS } from "../../core/grid.js";
import { Random } from "../../core/random.js";
import { landing } from "./arrow.js";
import {
  countMarked,
  type Dungeon,
  type DungeonAction,
  type DungeonEvent,
  type DungeonObservation,
  type DungeonOutcome,
  FIRST_ARROWS,
  FULL_HEALTH,
  GEMS_IN_TREASURE,
  GEMS_OF_A_KIND,
  stepLimit,
  through,
} from "./dungeon.js";
import { smellAt } from "./smell.js";

const GEM_PENALTY = 10;
const SHOT = /^s [nesw] [1-9]\d*$/;

export const isAction = (text: string): boolean => /^(m [nesw]|p|q)$/.test(text) || SHOT.test(text);

/** The way that a move or a shot is aimed. */
export const headingOf = (action: DungeonAction): Heading => "nesw".indexOf(action[2]);
export const distanceOf = (shot: DungeonAction): number => Number(shot.slice(4));

export class DungeonGame extends Game<DungeonObservation, DungeonAction, DungeonOutcome> {
  /** Where the player is. */
  cell: Cell;
  quiver: number;
  /** The player's gems: equally many diamonds, rubies and sapphires. */
  gems = 0;
  readonly gemsInAll: number;
  /** What each place holds now. */
  readonly treasure: Uint8Array;
  readonly arrows: Uint8Array;
  /** For each place, the hits that its Otyugh can still take. */
  readonly health: Uint8Array;
  private event: DungeonEvent = "start";
  private readonly luck: Random;
  private maxSteps: number;

  constructor(
    readonly map: Dungeon,
    seed: number,
  ) {
    super("exhausted");
    this.cell = map.start;
    this.quiver = map.settings.otyughs > 0 ? FIRST_ARROWS : 0;
    this.gemsInAll = GEMS_IN_TREASURE * countMarked(map.treasure);
    this.treasure = map.treasure.slice();
    this.arrows = map.arrows.slice();
    this.health = map.otyughs.map((otyugh) => otyugh * FULL_HEALTH);
    this.luck = Random.from(seed, "luck");
    this.maxSteps = stepLimit(map.settings);
  }

  get observation(): DungeonObservation {
    const { cell, map } = this;
    const gems = this.treasure[cell] * GEMS_OF_A_KIND;
    return {
      event: this.event,
      row: map.grid.row(cell),
      col: map.grid.col(cell),
      exits: SIDE_LETTERS[map.exits[cell]],
      smell: smellAt(map, this.health, cell),
      quiver: this.quiver,
      arrows: this.arrows[cell],
      diamonds: gems,
      rubies: gems,
      sapphires: gems,
    };
  }

  get score(): number {
    const { outcome } = this;
    if (outcome === undefined || outcome === "won") return this.steps + GEM_PENALTY * (this.gemsInAll - this.gems);
    return (outcome === "failed" ? 3 : 2) * stepLimit(this.map.settings);
  }

  get won(): boolean {
    return this.outcome === "won";
  }

  clone(): DungeonGame {
    const { treasure, arrows, health, luck } = this;
    const own = { treasure: treasure.slice(), arrows: arrows.slice(), health: health.slice(), luck: luck.clone() };
    return this.copyWith(own);
  }

  /** @internal The limit on actions is for agents: a person may take as many as they like. */
  liftLimit(): void {
    this.maxSteps = Number.POSITIVE_INFINITY;
  }

  protected apply(action: DungeonAction): void {
    if (action === "m n") this.move(0);
    else if (action === "m e") this.move(1);
    else if (action === "m s") this.move(2);
    else if (action === "m w") this.move(3);
    else if (action === "p") this.pick();
    else if (action === "q") this.outcome = "quit";
    else if (!SHOT.test(action)) throw notAnAction(action);
    else if (distanceOf(action) <= this.map.grid.size) this.shoot(headingOf(action), distanceOf(action));
    else {
      this.fail({ kind: "illegal-move", message: `An arrow's distance is from 1 to ${this.map.grid.size}.` });
      return;
    }
    if (++this.steps === this.maxSteps) this.outcome ??= "exhausted";
  }

  private move(heading: Heading): void {
    const place = through(this.map, this.cell, heading);
    if (place === NOWHERE) {
      this.event = "bumped";
      return;
    }
    this.cell = place;
    const health = this.health[place];
    const eaten = health === FULL_HEALTH || (health > 0 && this.luck.chance(0.5));
    this.event = health > 0 && !eaten ? "escaped" : "moved";
    if (eaten) this.outcome = "eaten";
    else if (place === this.map.end) this.outcome = "won";
  }

  private pick(): void {
    const { cell } = this;
    this.gems += GEMS_IN_TREASURE * this.treasure[cell];
    this.quiver += this.arrows[cell];
    this.treasure[cell] = 0;
    this.arrows[cell] = 0;
    this.event = "picked";
  }

  private shoot(heading: Heading, distance: number): void {
    if (this.quiver === 0) {
      this.event = "empty";
      return;
    }
    this.quiver--;
    const cave = landing(this.map, this.cell, heading, distance);
    if (cave === NOWHERE || this.health[cave] === 0) this.event = "miss";
    else this.event = --this.health[cave] === 0 ? "killed" : "wounded";
  }
}
