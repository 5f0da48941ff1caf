import type { Random } from "../../../../core/random.js";
import { FULL_HEALTH } from "../../dungeon.js";
import { Belief } from "./belief.js";
import { Expedition } from "./expedition.js";
import { Instinct, type Venture } from "./instinct.js";
import type { Survey } from "./survey.js";
import { T } from "./tune.js";

export interface Verdict extends Venture {
  /** The chance that stepping through the door is fatal. */
  readonly danger: number;
}

const ROUNDS = 4;

/** Plays each venture out in many guesses, and drops the worse half after each round. */
export function deliberate(survey: Survey, luck: Random): Verdict {
  const belief = new Belief(survey, luck);
  const guesses = Array.from({ length: T.guesses }, () => belief.guess());
  const expedition = new Expedition(survey);
  const instinct = new Instinct(expedition);
  let rivals = expedition.doors.flatMap((door) => {
    const cell = expedition.behind(door);
    const danger = guesses.reduce((sum, { health }) => sum + health[cell], 0) / (FULL_HEALTH * guesses.length);
    const ways = survey.quiver === 0 || danger === 0 ? [false] : danger > 0.9 ? [true] : [false, true];
    return ways.map((shoots) => ({ door, shoots, danger, wins: 0 }));
  });
  const safe = rivals.find(({ door, danger }) => danger === 0 && !survey.visited[expedition.behind(door)]);
  if (safe && !expedition.inLair && survey.quiver < 6) return safe;
  rivals.sort((a, b) => a.danger - b.danger);
  for (let round = ROUNDS - 1, played = 0; round >= 0 && rivals.length > 1; round--) {
    const until = guesses.length >> round;
    for (; played < until; played++) {
      // A stride, because guesses that were drawn in a row are alike.
      const guess = guesses[(played * 37) % guesses.length];
      for (const rival of rivals) rival.wins += instinct.playOut(guess, rival);
    }
    rivals.sort((a, b) => b.wins - a.wins);
    rivals = rivals.slice(0, Math.max(3, Math.ceil(rivals.length / 2)));
  }
  return rivals[0];
}
