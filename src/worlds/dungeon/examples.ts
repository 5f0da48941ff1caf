import { Referee } from "../../core/play/referee.js";
import type { DungeonSettings } from "./dungeon.js";
import { describeEnding, Narrator } from "./narration.js";
import { world as dungeon } from "./world.js";

const SETTINGS: DungeonSettings = { rows: 4, cols: 6, interconnectivity: 3, percent: 30, wrap: false, otyughs: 3 };

/** The seeds are chosen for short games that show every kind of action. */
const RUNS = [
  { title: "Example 1: a careless player", agent: "random", seed: 63 },
  { title: "Example 2: a careful player", agent: "baseline", seed: 4459 },
] as const;

/** Plays the two example runs, and tells of them. */
export function playExamples(say: (line: string) => void): void {
  for (const { title, agent, seed } of RUNS) {
    say(`${title}, on ${Object.values(SETTINGS).join(" ")} --seed ${seed}`);
    const referee = new Referee(dungeon, dungeon.build(SETTINGS, seed), { seed });
    referee.addSpectator(new Narrator(referee.game, say));
    const turn = referee.attach(dungeon.agents[agent]);
    while (!referee.over) turn();
    say(`${describeEnding(referee.game)}\n`);
  }
}
