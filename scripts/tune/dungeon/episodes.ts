import { Random } from "../../../src/core/grid/random.js";
import { dealArrows, type Sample } from "../../../src/worlds/dungeon/agents/champion/chain-state.js";
import { Evidence } from "../../../src/worlds/dungeon/agents/champion/evidence.js";
import { Knowledge } from "../../../src/worlds/dungeon/agents/champion/knowledge.js";
import { Layout } from "../../../src/worlds/dungeon/agents/champion/layout.js";
import { Simulation } from "../../../src/worlds/dungeon/agents/champion/simulation.js";
import { buildDungeon } from "../../../src/worlds/dungeon/builder.js";
import {
  type DungeonSettings,
  FIRST_ARROWS,
  FULL_HEALTH,
  shareOf,
  stepLimit,
} from "../../../src/worlds/dungeon/dungeon.js";
import { DungeonGame } from "../../../src/worlds/dungeon/game.js";

/** Settings with few arrows or many Otyughs. Easier ones are won whatever is chosen, and teach nothing. */
export function drawSettings(seed: number): DungeonSettings {
  const rng = Random.from(seed, "settings");
  const [rows, cols] = [rng.between(5, 11), rng.between(5, 11)];
  const places = rows * cols;
  return {
    rows,
    cols,
    interconnectivity: shareOf(rng.between(2, 22), places),
    percent: rng.between(2, 18),
    wrap: rng.chance(0.35),
    otyughs: Math.min(rng.between(7, 14), shareOf(rng.between(6, 25), places)),
  };
}

/** One dungeon as a simulation whose only sample is the truth. The network still sees just what a player would. */
export class Episodes {
  readonly simulation: Simulation;
  private readonly truth: Omit<Sample, "finds">;

  constructor(settings: DungeonSettings, seed: number) {
    const map = buildDungeon(settings, seed);
    const knowledge = new Knowledge({ ...settings, maxSteps: stepLimit(settings) });
    const { observation } = new DungeonGame(map, seed);
    knowledge.record({ ...observation, quiver: FIRST_ARROWS + observation.arrows });
    const evidence = new Evidence(knowledge, map.start);
    const { grid } = evidence;
    const inSubgrid = (layer: Uint8Array): Uint8Array => layer.map((_, cell) => layer[grid.places[cell]]);
    const layout = Layout.of(grid, inSubgrid(map.exits));
    const health = inSubgrid(map.otyughs).map((otyugh) => otyugh * FULL_HEALTH);
    const intensity = new Int8Array(grid.size);
    let endOdds = 0;
    for (let cave = 0; cave < grid.size; cave++) {
      if (!health[cave]) continue;
      layout.spread(intensity, cave, 1);
      endOdds += evidence.endOdds[cave];
    }
    this.truth = { layout, health, intensity, endOdds };
    this.simulation = new Simulation(evidence);
  }

  /** Starts a game, with the arrows dealt anew, and plays it up to the first choice. */
  begin(rng: Random): Simulation {
    const { simulation } = this;
    simulation.begin({ ...this.truth, finds: dealArrows(simulation.evidence, rng) });
    simulation.explore();
    return simulation;
  }
}
