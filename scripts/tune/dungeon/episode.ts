import { type Cell, NOWHERE } from "../../../src/core/grid/grid.js";
import { Random } from "../../../src/core/grid/random.js";
import { Adviser } from "../../../src/worlds/dungeon/agents/adviser.js";
import type { Policy } from "../../../src/worlds/dungeon/agents/champion/network.js";
import { buildDungeon } from "../../../src/worlds/dungeon/builder.js";
import { type Dungeon, END_DISTANCE, FULL_HEALTH, shareOf, stepLimit } from "../../../src/worlds/dungeon/dungeon.js";
import { DungeonGame } from "../../../src/worlds/dungeon/game.js";
import { placesWithin } from "../../../src/worlds/dungeon/rules.js";

/** An episode stops when the chance that the game would still be going on is below this. */
const NEGLIGIBLE = 0.05;

/** A dungeon with few arrows or many Otyughs. Easier ones are won whatever is chosen, and teach nothing. */
export function practiceDungeon(seed: number): Dungeon {
  const rng = Random.from(seed, "settings");
  const [rows, cols] = [rng.between(4, 10), rng.between(6, 11)];
  const places = rows * cols;
  const settings = {
    rows,
    cols,
    interconnectivity: shareOf(rng.between(0, 25), places),
    percent: rng.between(2, 24),
    wrap: rng.chance(0.35),
    otyughs: Math.min(rng.between(8, 20), shareOf(rng.between(7, 25), places)),
  };
  return buildDungeon(settings, seed);
}

/**
 * A game in which two kinds of luck are averaged over instead of drawn, so that its result says more about the choices.
 * The player escapes each wounded Otyugh, and goes on at half the weight. Each lair that could be the end wins its share.
 */
export class Episode {
  /** The chance that the game would have gone on this far, and that it would have been won on the way. */
  playing = 1;
  won = 0;

  private readonly game: DungeonGame;

  constructor(private readonly map: Dungeon) {
    this.game = new DungeonGame({ ...map, end: NOWHERE }, LUCKY_SEED);
  }

  trueRisk(place: Cell): number {
    return this.game.health[place] / FULL_HEALTH;
  }

  /** Returns the chance of having won. */
  play(policy: Policy): number {
    const { map, game } = this;
    const ends = possibleEnds(map);
    const adviser = new Adviser({ ...map.settings, maxSteps: stepLimit(map.settings) }, policy);
    adviser.observe(game.observation);
    while (this.playing >= NEGLIGIBLE) {
      const action = adviser.choose();
      const { observation } = game.step(action);
      if (game.outcome) break;
      if (observation.event === "escaped") this.playing /= 2;
      if (ends.delete(game.cell)) {
        const share = this.playing / (ends.size + 1);
        this.won += share;
        this.playing -= share;
      }
      adviser.observe(observation, action);
    }
    return this.won;
  }
}

/** The lairs that the builder could as well have made the end. */
function possibleEnds(map: Dungeon): Set<Cell> {
  const { grid, otyughs, start, end } = map;
  const near = placesWithin(map, start, END_DISTANCE - 1);
  const far = [...otyughs.keys()].filter((place) => otyughs[place] && grid.manhattan(start, place) >= END_DISTANCE);
  return new Set(far.filter((place) => near.includes(end) || !near.includes(place)));
}

/** The first seed whose player escapes as often as an episode can ask. */
const LUCKY_SEED = (() => {
  for (let seed = 1; ; seed++) {
    const luck = Random.from(seed, "luck");
    let playing = 1;
    while (playing >= NEGLIGIBLE && !luck.chance(0.5)) playing /= 2;
    if (playing < NEGLIGIBLE) return seed;
  }
})();
