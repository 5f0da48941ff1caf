import { Game, notAnAction } from "../../core/contract/game.js";
import { type Cell, type Heading, NOWHERE, SIDE_LETTERS } from "../../core/grid/grid.js";
import { Random } from "../../core/grid/random.js";
import { distanceOf, headingOf } from "./action.js";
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
  SMELLS,
  type Smell,
  stepLimit,
  through,
} from "./dungeon.js";
import { placesWithin, smellAt } from "./smell.js";

const GEM_PENALTY = 10;

export class DungeonGame extends Game<DungeonObservation, DungeonAction, DungeonOutcome> {
  /** Where the player is. */
  cell: Cell = NOWHERE;
  quiver = 0;
  /** The player's gems: equally many diamonds, rubies and sapphires. */
  gems = 0;
  readonly gemsInAll: number;
  /** What each place holds now. */
  readonly treasure: Uint8Array;
  readonly arrows: Uint8Array;
  /** For each place, the hits that its Otyugh can still take. */
  readonly health: Uint8Array;
  /** For each place, 1 more than its index in `SMELLS`, or 0 until that is worked out. */
  private readonly smells: Uint8Array;
  private event: DungeonEvent = "start";
  // What is sensed here. Most actions leave it as it is, so it is worked out only by those that do not.
  private row = 0;
  private col = 0;
  private exits = "";
  private smell: Smell = "none";
  private arrowsHere = 0;
  private gemsHere = 0;
  /** Made at the first draw, which most games never come to. */
  private rng: Random | undefined = undefined;
  private maxSteps: number;
  private readonly longestShot: number;
  /** Whether the places hold what the map gives them, so that a restart need not copy it. */
  private intact = false;

  constructor(
    readonly map: Dungeon,
    private seed: number,
    private readonly firstArrows = FIRST_ARROWS,
  ) {
    super("exhausted");
    this.gemsInAll = GEMS_IN_TREASURE * countMarked(map.treasure);
    this.treasure = new Uint8Array(map.grid.size);
    this.arrows = new Uint8Array(map.grid.size);
    this.health = new Uint8Array(map.grid.size);
    this.smells = new Uint8Array(map.grid.size);
    this.maxSteps = stepLimit(map.settings);
    this.longestShot = map.grid.size;
    this.restart(seed);
  }

  /** @internal */
  override restart(seed: number): void {
    const { map } = this;
    this.reopen();
    this.seed = seed;
    this.rng = undefined;
    this.cell = map.start;
    this.quiver = map.settings.otyughs > 0 ? this.firstArrows : 0;
    this.gems = 0;
    this.event = "start";
    if (!this.intact) this.stock();
    this.lookAround();
  }

  private stock(): void {
    const { map, health } = this;
    this.treasure.set(map.treasure);
    this.arrows.set(map.arrows);
    for (let place = 0; place < health.length; place++) health[place] = map.otyughs[place] * FULL_HEALTH;
    this.smells.fill(0);
    this.intact = true;
  }

  protected observe(): DungeonObservation {
    const { event, row, col, exits, smell, quiver, arrowsHere: arrows, gemsHere: gems } = this;
    return { event, row, col, exits, smell, quiver, arrows, diamonds: gems, rubies: gems, sapphires: gems };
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
    return this.copyWith({
      treasure: this.treasure.slice(),
      arrows: this.arrows.slice(),
      health: this.health.slice(),
      smells: this.smells.slice(),
      rng: this.rng?.clone(),
    });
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
    const place = through(this.map, this.cell, heading);
    if (place === NOWHERE) {
      this.event = "bumped";
      return;
    }
    this.cell = place;
    this.lookAround();
    const health = this.health[place];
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
    const { cell, map, smells } = this;
    smells[cell] ||= 1 + SMELLS.indexOf(smellAt(map, this.health, cell));
    this.row = map.grid.row(cell);
    this.col = cell - this.row * map.grid.cols;
    this.exits = SIDE_LETTERS[map.exits[cell]];
    this.smell = SMELLS[smells[cell] - 1];
    this.arrowsHere = this.arrows[cell];
    this.gemsHere = this.treasure[cell] * GEMS_OF_A_KIND;
  }

  private pick(): void {
    const { cell } = this;
    this.event = "picked";
    if (this.arrowsHere + this.gemsHere === 0) return;
    this.intact = false;
    this.gems += GEMS_IN_TREASURE * this.treasure[cell];
    this.quiver += this.arrows[cell];
    this.treasure[cell] = 0;
    this.arrows[cell] = 0;
    this.arrowsHere = 0;
    this.gemsHere = 0;
  }

  private shoot(heading: Heading, distance: number): void {
    if (this.quiver === 0) {
      this.event = "empty";
      return;
    }
    this.quiver--;
    const cave = landing(this.map, this.cell, heading, distance);
    this.event = "miss";
    if (cave === NOWHERE || this.health[cave] === 0) return;
    this.intact = false;
    this.event = --this.health[cave] === 0 ? "killed" : "wounded";
    if (this.event !== "killed") return;
    for (const place of placesWithin(this.map, cave, 2)) this.smells[place] = 0;
    this.lookAround();
  }
}
