import { actionsOf } from "../contract/replay.js";
import { endLine, seeLine, startLine } from "./protocol.js";
import { Referee } from "./referee.js";
import type { OpenReplay } from "./replay-reader.js";

/** The lines that a game's agent was sent. A game that was over before its first turn had none. */
export function* transcriptOf({ replay, world, map }: OpenReplay): Generator<string> {
  const { seed, agentSeed, rules, ending, cut } = replay;
  const referee = new Referee(world, map, { seed, agentSeed, rules });
  const { game } = referee;
  if (referee.over) return;
  yield startLine(world, referee.briefing, referee.agentSeed);
  for (const action of actionsOf(replay)) {
    yield seeLine(world, game.observation);
    referee.take(action);
  }
  // The turn in which an agent crashed, or answered nonsense, has no action.
  if (!referee.over) yield seeLine(world, game.observation);
  if (!cut) yield endLine(game.outcome ?? ending.outcome, game.steps);
}
