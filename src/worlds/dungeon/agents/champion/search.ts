import { cellOfEdge, type Edge, headingOfEdge } from "../../../../core/grid/grid.js";
import type { Random } from "../../../../core/grid/random.js";
import { FULL_HEALTH } from "../../dungeon.js";
import type { Sample } from "./chain-state.js";
import type { Evidence } from "./evidence.js";
import { type Choice, RolloutPolicy } from "./rollout-policy.js";
import { Sampler } from "./sampler.js";
import { Simulation } from "./simulation.js";

export interface SearchResult extends Choice {
  /** The chance that stepping through the door is fatal. */
  readonly risk: number;
  /** The chance of winning in the play-outs, or 1 for a step that needs none. */
  readonly value: number;
  /** The share of one choice's budget that it took. */
  readonly effort: number;
}

/** A choice in the race, with its chance of winning in each sample so far. */
interface Candidate extends Choice {
  readonly results: number[];
  total: number;
}

// Thinking is budgeted in these counts, never in time.
/** A doorway that is empty in twice this many samples is taken as safe. */
const FIRST_SAMPLES = 96;
const SAMPLES_IN_ROUND = 32;
const MOST_ROUNDS = 16;
/** One choice may take this many of the sampler's iterations. RolloutPolicy weighs `DOORS_IN_ITERATION` doors for the cost of one. */
const BUDGET = 36_000;
const DOORS_IN_ITERATION = 7;
/** A race goes on past the budget until it has had this many samples. */
const LEAST_SAMPLES = 16;

/** A candidate drops out when even this many standard errors would not put it ahead by `INDIFFERENCE`. */
const CONFIDENCE_Z = 1.8;
const INDIFFERENCE = 0.005;
/** Each step is charged this share of one death, for the rare Otyugh that no sample has shown. */
const CAUTION = 0.5;

/** Chooses the choice that wins most often when it is played out in samples. */
export function search(evidence: Evidence, rng: Random): SearchResult {
  const sampler = new Sampler(evidence, rng);
  // Guesses drawn in a row are alike, so they are shuffled for the first rounds, which drop the most candidates.
  const samples = rng.shuffle(sampler.draw(FIRST_SAMPLES));
  const simulation = new Simulation(evidence);
  const policy = new RolloutPolicy(simulation);
  const effort = (): number => (sampler.iterations + policy.doorsWeighed / DOORS_IN_ITERATION) / BUDGET;
  const riskOf = (door: Edge): number => riskIn(samples, evidence, door);
  const doors = simulation.firstDoors.toSorted((one, other) => riskOf(one) - riskOf(other));

  // From a lair there is one move only, so there even a safe door has to prove its worth.
  if (riskOf(doors[0]) === 0 && !evidence.wounded[evidence.here]) {
    // A second opinion, from a walk that starts elsewhere.
    samples.push(...new Sampler(evidence, rng).draw(FIRST_SAMPLES));
    const safe = doors.find((door) => riskOf(door) === 0);
    if (safe !== undefined) return { door: safe, shoots: false, risk: 0, value: 1, effort: effort() };
  }

  let candidates = doors.flatMap((door): Candidate[] => {
    const ways = evidence.quiver === 0 ? [false] : riskOf(door) > 0.75 ? [true] : [true, false];
    return ways.map((shoots) => ({ door, shoots, results: [], total: 0 }));
  });
  const isSpent = (): boolean => effort() >= 1 && candidates[0].results.length >= LEAST_SAMPLES;
  for (let round = 0; round < MOST_ROUNDS && !isSpent(); round++) {
    const played = candidates[0].results.length;
    if (played === samples.length) samples.push(...sampler.draw(SAMPLES_IN_ROUND));
    for (const sample of samples.slice(played, played + SAMPLES_IN_ROUND)) {
      if (isSpent()) break;
      for (const candidate of candidates) {
        const result = policy.rollOut(sample, candidate);
        candidate.results.push(result);
        candidate.total += result;
      }
    }
    const [leader, ...others] = candidates.sort((one, other) => meanOf(other) - meanOf(one));
    candidates = [leader, ...others.filter((candidate) => mayOvertake(candidate, leader))];
    if (candidates.length === 1) break;
  }
  const { door, shoots } = candidates[0];
  return { door, shoots, risk: riskOf(door), value: meanOf(candidates[0]), effort: effort() };
}

/** The danger of a step, judged on new samples: the winner of a race owes some of its lead to lucky ones. */
export function estimateRisk(evidence: Evidence, door: Edge, rng: Random): number {
  return riskIn(new Sampler(evidence, rng).draw(FIRST_SAMPLES), evidence, door);
}

function riskIn(samples: readonly Sample[], { grid }: Evidence, door: Edge): number {
  const doorway = grid.neighbour(cellOfEdge(door), headingOfEdge(door));
  return samples.reduce((sum, { health }) => sum + health[doorway], 0) / (FULL_HEALTH * samples.length);
}

function meanOf({ total, results, shoots }: Candidate): number {
  return total / (results.length + (shoots ? 0 : CAUTION));
}

/** Both ran in the same samples, so their differences vary far less than their results do. */
function mayOvertake(candidate: Candidate, leader: Candidate): boolean {
  const count = candidate.results.length;
  const gap = (candidate.total - leader.total) / count;
  const scatter = candidate.results.reduce((sum, result, i) => sum + (result - leader.results[i] - gap) ** 2, 0);
  return meanOf(candidate) - meanOf(leader) + (CONFIDENCE_Z * Math.sqrt(scatter)) / count > INDIFFERENCE;
}
