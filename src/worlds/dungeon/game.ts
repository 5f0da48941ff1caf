import { Game, notAnAction } from "../../core/contract/game.js";
import { type Cell, type Grid, type Heading, hasSide, NOWHERE, SIDE_LETTERS } from "../../core/grid/grid.js";
import { Random } from "../../core/grid/random.js";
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
  SMELLS,
  stepLimit,
} from "./dungeon.js";
import { distanceOf, headingOf, landing, placesWithin, smellAt } from "./rules.js";

const GEM_PENALTY = 10;
/** Where each part of a place's senses begins, above its exits. */
const [SMELL, ARROW, TREASURE] = [4, 6, 7];

export class DungeonGame extends Game<DungeonObservation, DungeonAction, DungeonOutcome> {
  /** Where the player is. */
  cell: Cell;
  quiver: number;
  /** The player's gems: equally many diamonds, rubies and sapphires. */
  gems = 0;
  readonly gemsInAll: number;
  /** What each place holds now. */
  treasure: Uint8Array;
  arrows: Uint8Array;
  /** For each place, the hits that its Otyugh can still take. */
  health: Uint8Array;
  /**
   * For each place, all that is sensed there, or 0 until that is worked out: from the lowest bit, its exits, its index
   * in `SMELLS`, its arrow and its treasure. A move then reads one array and not five, each a cache miss in a batch.
   */
  private senses: Uint8Array;
  private readonly grid: Grid;
  private event: DungeonEvent = "start";
  // What is sensed here. Most actions leave it as it is, so it is worked out only by those that do not.
  private row = 0;
  private col = 0;
  private here = 0;
  /** Made at the first draw, which most games never come to. */
  private rng: Random | undefined = undefined;
  private maxSteps: number;
  private readonly longestShot: number;
  /** Whether the arrays are still those of the game that this is a fork of. */
  private borrowed: boolean;

  constructor(
    readonly map: Dungeon,
    private readonly seed: number,
    firstArrows = FIRST_ARROWS,
    origin?: DungeonGame,
  ) {
    super("exhausted");
    this.grid = map.grid;
    this.cell = map.start;
    this.quiver = map.settings.otyughs > 0 ? firstArrows : 0;
    this.borrowed = origin !== undefined;
    this.gemsInAll = origin?.gemsInAll ?? GEMS_IN_TREASURE * countMarked(map.treasure);
    this.treasure = origin?.treasure ?? map.treasure.slice();
    this.arrows = origin?.arrows ?? map.arrows.slice();
    this.health = origin?.health ?? map.otyughs.map((otyugh) => otyugh * FULL_HEALTH);
    this.senses = origin?.senses ?? new Uint8Array(map.grid.size);
    this.maxSteps = stepLimit(map.settings);
    this.longestShot = map.grid.size;
    this.lookAround();
  }

  /** @internal */
  override fork(seed: number): DungeonGame {
    return new DungeonGame(this.map, seed, this.quiver, this);
  }

  /** Takes its own copies of what an action can change. */
  private own(): this {
    this.treasure = this.treasure.slice();
    this.arrows = this.arrows.slice();
    this.health = this.health.slice();
    this.senses = this.senses.slice();
    this.borrowed = false;
    return this;
  }

  protected observe(): DungeonObservation {
    const { event, row, here, quiver } = this;
    const gems = (here >> TREASURE) * GEMS_OF_A_KIND;
    return {
      event,
      row,
      col: this.col,
      exits: SIDE_LETTERS[here & 15],
      smell: SMELLS[(here >> SMELL) & 3],
      quiver,
      arrows: (here >> ARROW) & 1,
      diamonds: gems,
      rubies: gems,
      sapphires: gems,
    };
  }

  protected computeScore(): number {
    const { outcome } = this;
    if (outcome === undefined || outcome === "won") return this.steps + GEM_PENALTY * (this.gemsInAll - this.gems);
    return (outcome === "failed" ? 3 : 2) * stepLimit(this.map.settings);
  }

  get won(): boolean {
    return this.outcome === "won";
  }

  clone(): DungeonGame {
    return this.copyWith({ rng: this.rng?.clone() }).own();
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
    else {
      const distance = typeof action === "string" ? distanceOf(action) : 0;
      if (distance === 0) throw notAnAction(action);
      if (distance > this.longestShot) {
        this.fail({ kind: "illegal-move", message: `An arrow's distance is from 1 to ${this.longestShot}.` });
        return;
      }
      this.shoot(headingOf(action), distance);
    }
    if (++this.steps === this.maxSteps) this.outcome ??= "exhausted";
  }

  private move(heading: Heading): void {
    if (!hasSide(this.here, heading)) {
      this.event = "bumped";
      return;
    }
    const place = this.grid.neighbour(this.cell, heading);
    this.cell = place;
    this.lookAround();
    const health = (this.here >> SMELL) & 3 ? this.health[place] : 0;
    const eaten = health === FULL_HEALTH || (health > 0 && this.isCaught());
    this.event = health > 0 && !eaten ? "escaped" : "moved";
    if (eaten) this.outcome = "eaten";
    else if (place === this.map.end) this.outcome = "won";
  }

  /** By a wounded Otyugh. */
  private isCaught(): boolean {
    // Stored replays depend on this word.
    this.rng ??= Random.from(this.seed, "luck");
    return this.rng.chance(0.5);
  }

  private lookAround(): void {
    const { cell, grid } = this;
    this.here = this.senses[cell] ||= this.sense(cell);
    this.row = grid.row(cell);
    this.col = cell - this.row * grid.cols;
  }

  private sense(cell: Cell): number {
    const smell = SMELLS.indexOf(smellAt(this.map, this.health, cell));
    return this.map.exits[cell] | (smell << SMELL) | (this.arrows[cell] << ARROW) | (this.treasure[cell] << TREASURE);
  }

  private pick(): void {
    const { cell } = this;
    this.event = "picked";
    if (this.here >> ARROW === 0) return;
    if (this.borrowed) this.own();
    this.gems += GEMS_IN_TREASURE * this.treasure[cell];
    this.quiver += this.arrows[cell];
    this.treasure[cell] = 0;
    this.arrows[cell] = 0;
    this.here = this.senses[cell] &= (1 << ARROW) - 1;
  }

  private shoot(heading: Heading, distance: number): void {
    if (this.quiver === 0) {
      this.event = "empty";
      return;
    }
    this.quiver--;
    const cave = hasSide(this.here, heading) ? landing(this.map, this.cell, heading, distance) : NOWHERE;
    this.event = "miss";
    if (cave === NOWHERE || this.health[cave] === 0) return;
    if (this.borrowed) this.own();
    this.event = --this.health[cave] === 0 ? "killed" : "wounded";
    if (this.event !== "killed") return;
    for (const place of placesWithin(this.map, cave, 2)) this.senses[place] = 0;
    this.lookAround();
  }
}
