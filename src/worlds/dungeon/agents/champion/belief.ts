import { type Cell, HEADINGS, hasSide } from "../../../../core/grid.js";
import type { Random } from "../../../../core/random.js";
import { isTunnel } from "../../dungeon.js";
import { Draft, type Guess } from "./guess.js";
import type { Survey } from "./survey.js";
import { T } from "./tune.js";

/** Doorways are changed this many times as often as other places, since the choice hangs on them. */
const DOORWAY_SHARE = 5;
const WARM_UP_ROUNDS = 12;
/** The rounds that one guess may take to fit every clue, after which a near fit will do. */
const PATIENCE = 30;
const FIRST_STRICTNESS = 5;

/**
 * Draws guesses that fit all that is known, each as often as it would be true: a Metropolis walk over drafts.
 * A draft may break clues on the way, at a price, because two good drafts can be several changes apart.
 */
export class Belief {
  private readonly draft: Draft;
  /** The places of the fog, and its unseen sides as `4 * cell + heading`. Doorways are in each several times. */
  private readonly places: Cell[];
  private readonly sides: number[];
  private readonly changesInRound: number;
  /** The price of a fault, as a logarithm. It follows how hard the clues are to fit. */
  private strictness = FIRST_STRICTNESS;
  private faults: number;
  private logChance: number;
  private patience = PATIENCE;

  constructor(
    private readonly survey: Survey,
    private readonly luck: Random,
  ) {
    this.draft = new Draft(survey, luck);
    this.faults = this.draft.faults;
    this.logChance = this.draft.logChance;
    this.places = survey.fog.flatMap((cell) => Array<Cell>(survey.exits[cell] ? DOORWAY_SHARE : 1).fill(cell));
    this.sides = this.places.flatMap((cell) =>
      HEADINGS.filter((heading) => hasSide(survey.unseenSides[cell], heading)).map((heading) => 4 * cell + heading),
    );
    this.changesInRound = Math.ceil(T.mix * this.places.length);
    for (let round = 0; round < WARM_UP_ROUNDS / T.mix; round++) this.stir();
  }

  guess(): Guess {
    this.stir();
    for (; this.faults > 0 && this.patience > 0; this.patience--) this.stir();
    this.patience += 2;
    return this.draft.finish(this.luck);
  }

  private stir(): void {
    for (let change = 0; change < this.changesInRound; change++) {
      this.moveOtyugh();
      if (this.sides.length > 0) this.movePassage();
      if (this.survey.fogCavesBeyond > 0) this.tradeOtyugh();
    }
    this.strictness = this.faults > 0 ? Math.min(20, this.strictness + 0.3) : Math.max(2, this.strictness - 0.1);
  }

  private moveOtyugh(): void {
    const { draft } = this;
    const one = this.any(this.places);
    const other = this.any(this.places);
    if (draft.otyughs[one] === draft.otyughs[other]) return;
    draft.toggleOtyugh(one);
    draft.toggleOtyugh(other);
    if (this.accepts()) return;
    draft.toggleOtyugh(one);
    draft.toggleOtyugh(other);
  }

  /** Moves an Otyugh into the district or out of it. The odds count the ways to house the rest beyond it. */
  private tradeOtyugh(): void {
    const { draft, survey } = this;
    const cell = this.any(this.places);
    if (!draft.otyughs[cell] && isTunnel(draft.exits[cell])) return;
    const beyond = draft.otyughsBeyond;
    const vacant = Math.max(0, survey.fogCavesBeyond - beyond);
    const odds = draft.otyughs[cell] ? vacant / (beyond + 1) : beyond / (vacant + 1);
    draft.toggleOtyugh(cell);
    if (!this.accepts(Math.log(odds))) draft.toggleOtyugh(cell);
  }

  /** Closes a passage and opens another: half the time at the same place, which seldom cuts the dungeon in two. */
  private movePassage(): void {
    const { draft, survey } = this;
    const one = this.any(this.sides);
    const other = this.luck.chance(0.5) ? this.any(this.sides) : (one & ~3) + this.any(HEADINGS);
    const isOpen = hasSide(draft.exits[one >> 2], one & 3);
    if (!hasSide(survey.unseenSides[other >> 2], other & 3)) return;
    if (isOpen === hasSide(draft.exits[other >> 2], other & 3)) return;
    const closed = isOpen ? one : other;
    draft.togglePassage(one >> 2, one & 3);
    draft.togglePassage(other >> 2, other & 3);
    const whole = draft.isConnected(closed >> 2) && draft.isConnected(draft.grid.neighbour(closed >> 2, closed & 3));
    if (whole && this.accepts()) return;
    draft.togglePassage(one >> 2, one & 3);
    draft.togglePassage(other >> 2, other & 3);
  }

  private accepts(logOdds = 0): boolean {
    const { faults, logChance } = this.draft;
    const gain = logOdds + logChance - this.logChance - this.strictness * (faults - this.faults);
    if (!(gain >= 0 || this.luck.chance(Math.exp(gain)))) return false;
    this.faults = faults;
    this.logChance = logChance;
    return true;
  }

  /** Several times as quick as `Random.pick`, whose exact fairness is not needed here. */
  private any(items: readonly number[]): number {
    return items[Math.floor(this.luck.fraction() * items.length)];
  }
}
