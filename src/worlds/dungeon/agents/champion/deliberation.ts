import type { Random } from "../../../../core/grid/random.js";
import { FULL_HEALTH } from "../../dungeon.js";
import { Belief } from "./belief.js";
import type { Side } from "./district.js";
import type { Guess } from "./draft.js";
import { Expedition } from "./expedition.js";
import { Instinct, type Venture } from "./instinct.js";
import type { Survey } from "./survey.js";

export interface Verdict extends Venture {
  /** The chance that stepping through the door is fatal. */
  readonly danger: number;
  /** The chance of winning in the play-outs, or 1 for a step that needs none. */
  readonly prospect: number;
  /** The share of one choice's budget that it took. */
  readonly effort: number;
}

/** A venture in the race, with its chance of winning in each guess so far. */
interface Runner extends Venture {
  readonly results: number[];
  total: number;
}

// Thinking is budgeted in these counts, never in time.
/** A doorway that is empty in twice this many guesses is taken as safe. */
const FIRST_GUESSES = 96;
const GUESSES_IN_LAP = 32;
const MOST_LAPS = 16;
/** One choice may take this many of the belief's turns. Instinct weighs `DOORS_IN_TURN` doors for the cost of one. */
const BUDGET = 36_000;
const DOORS_IN_TURN = 7;
/** A race goes on past the budget until it has had this many guesses. */
const LEAST_GUESSES = 16;

/** A runner drops out when even this many standard errors would not put it ahead by `INDIFFERENCE`. */
const DOUBT = 1.8;
const INDIFFERENCE = 0.005;
/** Each step is charged this share of one death, for the rare Otyugh that no guess has shown. */
const CAUTION = 0.5;

/** Chooses the venture that wins most often when it is played out in guesses. */
export function deliberate(survey: Survey, rng: Random): Verdict {
  const belief = new Belief(survey, rng);
  // Guesses drawn in a row are alike, so they are shuffled for the first laps, which drop the most runners.
  const guesses = rng.shuffle(belief.draw(FIRST_GUESSES));
  const expedition = new Expedition(survey);
  const instinct = new Instinct(expedition);
  const effort = (): number => (belief.turns + instinct.doorsWeighed / DOORS_IN_TURN) / BUDGET;
  const dangerOf = (door: Side): number => dangerIn(guesses, survey, door);
  const doors = expedition.firstDoors.toSorted((one, other) => dangerOf(one) - dangerOf(other));

  // From a lair there is one move only, so there even a safe door has to prove its worth.
  if (dangerOf(doors[0]) === 0 && !survey.lairs[survey.here]) {
    // A second opinion, from a walk that starts elsewhere.
    guesses.push(...new Belief(survey, rng).draw(FIRST_GUESSES));
    const safe = doors.find((door) => dangerOf(door) === 0);
    if (safe !== undefined) return { door: safe, shoots: false, danger: 0, prospect: 1, effort: effort() };
  }

  let runners = doors.flatMap((door): Runner[] => {
    const ways = survey.quiver === 0 ? [false] : dangerOf(door) > 0.75 ? [true] : [true, false];
    return ways.map((shoots) => ({ door, shoots, results: [], total: 0 }));
  });
  const isSpent = (): boolean => effort() >= 1 && runners[0].results.length >= LEAST_GUESSES;
  for (let lap = 0; lap < MOST_LAPS && !isSpent(); lap++) {
    const played = runners[0].results.length;
    if (played === guesses.length) guesses.push(...belief.draw(GUESSES_IN_LAP));
    for (const guess of guesses.slice(played, played + GUESSES_IN_LAP)) {
      if (isSpent()) break;
      for (const runner of runners) {
        const result = instinct.playOut(guess, runner);
        runner.results.push(result);
        runner.total += result;
      }
    }
    const [leader, ...others] = runners.sort((one, other) => standing(other) - standing(one));
    runners = [leader, ...others.filter((runner) => mayOvertake(runner, leader))];
    if (runners.length === 1) break;
  }
  const { door, shoots } = runners[0];
  return { door, shoots, danger: dangerOf(door), prospect: standing(runners[0]), effort: effort() };
}

/** The danger of a step, judged on new guesses: the winner of a race owes some of its lead to lucky ones. */
export function reassess(survey: Survey, door: Side, rng: Random): number {
  return dangerIn(new Belief(survey, rng).draw(FIRST_GUESSES), survey, door);
}

function dangerIn(guesses: readonly Guess[], { grid }: Survey, door: Side): number {
  const doorway = grid.neighbour(door >> 2, door & 3);
  return guesses.reduce((sum, { health }) => sum + health[doorway], 0) / (FULL_HEALTH * guesses.length);
}

function standing({ total, results, shoots }: Runner): number {
  return total / (results.length + (shoots ? 0 : CAUTION));
}

/** Both ran in the same guesses, so their differences vary far less than their results do. */
function mayOvertake(runner: Runner, leader: Runner): boolean {
  const count = runner.results.length;
  const gap = (runner.total - leader.total) / count;
  const scatter = runner.results.reduce((sum, result, i) => sum + (result - leader.results[i] - gap) ** 2, 0);
  return standing(runner) - standing(leader) + (DOUBT * Math.sqrt(scatter)) / count > INDIFFERENCE;
}
