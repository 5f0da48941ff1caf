import { type Cell, HEADINGS, hasSide } from "../../../../core/grid/grid.js";
import type { Random } from "../../../../core/grid/random.js";
import { isTunnel } from "../../dungeon.js";
import type { Side } from "./district.js";
import { Draft, type Guess } from "./draft.js";
import type { Survey } from "./survey.js";

/** Doorways are changed this many times as often as other places, since the choice hangs on them. */
const DOORWAY_SHARE = 10;
/** One round between two guesses has this many turns for each place, doorways counted by their share. */
const TURNS_FOR_A_PLACE = 0.3;
const WARM_UP_ROUNDS = 12;
/** The most turns for one guess, on average. */
const PATIENCE = 240;
/** Where so many turns give no guess, the clues may have no fit at all. */
const DESPAIR = 8000;
const FIRST_PRICE = 2.5;
const LEAST_PRICE = 0.5;
/** How far a clue's price rises after a round that ends with it broken. */
const PRICE_STEP = 0.5;
/** Prices settle where a round ends with about this many clues broken, each as often as any other. */
const BROKEN_CLUES = 1.6;

/**
 * Draws guesses that fit all that is known, each about as often as it would be true: a Metropolis walk over drafts.
 * A draft may break clues on the way, at a price, because two good drafts can be several changes apart.
 */
export class Belief {
  /** The work done so far. */
  turns = 0;
  private readonly draft: Draft;
  /** The places of the fog and its unseen sides, with those of doorways in several times. */
  private readonly places: Cell[];
  private readonly sides: Side[];
  /** For each clue, the logarithm of the odds against a change that breaks it. */
  private readonly prices: Float64Array;
  /** Above 0 only where nothing fits, as when a person's long shots have left a wound that is out of date. */
  private faultsAllowed = 0;
  /** The draft's figures before the change that is on trial. */
  private merit = 0;
  private otyughsInTunnels = 0;

  constructor(
    private readonly survey: Survey,
    private readonly rng: Random,
  ) {
    this.draft = new Draft(survey, rng);
    this.prices = new Float64Array(survey.whiffs.length + survey.flights.length).fill(FIRST_PRICE);
    this.places = survey.fog.flatMap((cell) => Array<Cell>(survey.exits[cell] ? DOORWAY_SHARE : 1).fill(cell));
    this.sides = this.places.flatMap((cell) =>
      HEADINGS.filter((heading) => hasSide(survey.unseenSides[cell], heading)).map((heading) => 4 * cell + heading),
    );
    for (let round = 0; round < WARM_UP_ROUNDS; round++) this.stir();
  }

  /** So many guesses, or fewer where the clues are hard to fit, but never none. */
  draw(count: number): Guess[] {
    const guesses: Guess[] = [];
    const last = this.turns + PATIENCE * count;
    for (
      let hopeUntil = this.turns + DESPAIR;
      guesses.length === 0 || (guesses.length < count && this.turns < last);
    ) {
      if (this.stir() <= this.faultsAllowed) guesses.push(this.draft.finish(this.rng));
      if (guesses.length > 0 || this.turns < hopeUntil) continue;
      this.faultsAllowed = 2 * this.faultsAllowed + 1;
      hopeUntil += DESPAIR;
    }
    return guesses;
  }

  /** Makes a round of changes, and counts the clues and rules that the draft then breaks. */
  private stir(): number {
    const { draft, prices } = this;
    this.keep(this.weigh());
    const turns = Math.ceil(TURNS_FOR_A_PLACE * this.places.length);
    this.turns += Math.max(1, turns);
    for (let turn = 0; turn < turns; turn++) {
      // Changes that are mostly refused at a glance are tried more often.
      for (let i = 0; i < 4; i++) this.moveOtyugh();
      if (this.survey.fogCavesBeyond > 0) this.tradeOtyugh();
      if (this.sides.length === 0) continue;
      this.movePassage();
      for (let i = 0; i < 3; i++) this.moveLair();
    }
    let faults = draft.otyughsInTunnels;
    const usual = BROKEN_CLUES / (prices.length + 2);
    for (let clue = 0; clue < prices.length; clue++) {
      const broken = Number(draft.breaks(clue));
      prices[clue] = Math.max(LEAST_PRICE, prices[clue] + PRICE_STEP * (broken - usual));
      faults += broken;
    }
    return faults;
  }

  private moveOtyugh(): void {
    const { draft } = this;
    const one = this.any(this.places);
    const other = this.any(this.places);
    if (draft.otyughs[one] === draft.otyughs[other]) return;
    if (isTunnel(draft.layout.exits[draft.otyughs[one] ? other : one])) return;
    draft.swapOtyughs(one, other);
    if (!this.keeps()) draft.swapOtyughs(one, other);
  }

  /** Moves an Otyugh into the district or out of it. The odds count the ways to house the rest beyond it. */
  private tradeOtyugh(): void {
    const { draft, survey } = this;
    const cell = this.any(this.places);
    const beyond = draft.otyughsBeyond;
    const vacant = Math.max(0, survey.fogCavesBeyond - beyond);
    const odds = draft.otyughs[cell] ? vacant / (beyond + 1) : beyond / (vacant + 1);
    draft.toggleOtyugh(cell);
    if (!this.keeps(Math.log(odds))) draft.toggleOtyugh(cell);
  }

  /** Closes a passage and opens another: half the time at the same place, which seldom cuts the dungeon in two. */
  private movePassage(): void {
    const one = this.any(this.sides);
    const other = this.rng.chance(0.5) ? this.any(this.sides) : (one & ~3) + this.any(HEADINGS);
    if (hasSide(this.survey.unseenSides[other >> 2], other & 3)) this.rebuild(one, other, one >> 2);
  }

  /** Changes a passage and an Otyugh at one place. Done one at a time, a tunnel could hardly ever become a lair. */
  private moveLair(): void {
    const { otyughs, layout } = this.draft;
    const one = this.any(this.sides);
    const partner = this.any(this.places);
    if (otyughs[one >> 2] === otyughs[partner]) return;
    if (otyughs[partner] && isTunnel(layout.exits[one >> 2] ^ (1 << (one & 3)))) return;
    this.rebuild(one, this.any(this.sides), partner);
  }

  /** Tries swapping a passage with a wall, and what lives at the first of the two with what lives at `partner`. */
  private rebuild(one: Side, other: Side, partner: Cell): void {
    const { draft } = this;
    const closes = draft.layout.isOpen(one);
    if (closes === draft.layout.isOpen(other)) return;
    draft.swapOtyughs(one >> 2, partner);
    draft.swapPassages(one, other);
    if (this.keeps(0, closes ? one : other)) return;
    draft.swapPassages(one, other);
    draft.swapOtyughs(one >> 2, partner);
  }

  /** Judges the change just made. The caller undoes one that is refused. */
  private keeps(logOdds = 0, closed?: Side): boolean {
    const { draft } = this;
    if (draft.otyughsInTunnels > this.otyughsInTunnels) return false;
    const merit = this.weigh();
    const gain = logOdds + merit - this.merit;
    if (gain < 0 && !this.rng.chance(Math.exp(gain))) return false;
    if (closed !== undefined && !draft.isWholeWithout(closed)) return false;
    this.keep(merit);
    return true;
  }

  private keep(merit: number): void {
    this.merit = merit;
    this.otyughsInTunnels = this.draft.otyughsInTunnels;
  }

  private weigh(): number {
    const { draft, prices } = this;
    let merit = draft.logChance;
    for (let clue = 0; clue < prices.length; clue++) if (draft.breaks(clue)) merit -= prices[clue];
    return merit;
  }

  /** Quicker than `Random.pick`, whose exact fairness is not needed here. */
  private any(items: readonly number[]): number {
    return items[Math.floor(this.rng.fraction() * items.length)];
  }
}
