import type { Edge } from "../../../../core/grid/grid.js";
import type { Random } from "../../../../core/grid/random.js";
import { FULL_HEALTH } from "../../dungeon.js";
import type { Sample } from "./chain-state.js";
import type { Evidence } from "./evidence.js";
import { choiceOf, doorOfChoice, isShot } from "./network.js";
import type { Choice, Rollouts } from "./rollout.js";
import { Sampler } from "./sampler.js";
import { Simulation } from "./simulation.js";

export interface SearchResult extends Choice {
  /** Whether it is a step into a doorway where some sample has an Otyugh. */
  readonly risky: boolean;
  /** The chance that a step through the door is fatal, by the race's samples. Absent where there was no race. */
  readonly sampledRisk?: number;
  /** The estimated chance of winning. */
  readonly value: number;
  /** The share of one choice's budget that it took. */
  readonly effort: number;
}

/** A choice in the race, with its chance of winning in each sample so far. */
interface Candidate extends Choice {
  /** What is added to its total before any rollout. */
  readonly handicap: number;
  readonly results: number[];
  total: number;
}

// Thinking is budgeted in these counts, never in time.
/** Two chains take turns, since one can stay long among states that are alike. Each gives this many samples a round. */
const SAMPLES_IN_ROUND = 16;
const MOST_ROUNDS = 12;
/** One choice may take this many of the sampler's iterations. The network evaluates two doors for the cost of one. */
const BUDGET = 24_000;

/** A shot needs no search where the policy is this sure of it, or the value function this sure of winning. */
const SURE_POLICY = 0.95;
const SURE_VALUE = 0.975;
/** The policy's likeliest choices enter the race. */
const MOST_CANDIDATES = 6;
const LEAST_PRIOR = 0.002;
/** The logarithm of a choice's prior counts as much as this many won rollouts. */
const PRIOR_WEIGHT = 0.4;
/** Each step is charged this share of one death, for the rare Otyugh that no sample has shown. */
const CAUTION = 0.3;
/** A candidate drops out when even this many standard errors would not put it ahead by `INDIFFERENCE`. */
const CONFIDENCE_Z = 1.8;
const INDIFFERENCE = 0.005;

/** Monte Carlo search: the choices race over the same samples, and the one whose rollouts win most is taken. */
export function search(evidence: Evidence, rollouts: Rollouts, rng: Random): SearchResult {
  const chains = [new Sampler(evidence, rng)];
  const simulation = new Simulation(evidence);
  const doorsBefore = rollouts.doorsEvaluated;
  const effort = (): number =>
    chains.reduce((sum, { iterations }) => sum + iterations, (rollouts.doorsEvaluated - doorsBefore) / 2) / BUDGET;
  const { priors, best, value } = rollouts.assess(simulation, chains[0].draw(1)[0]);
  const doors = simulation.firstDoors;
  const isSure = isShot(best) && (priors[best] > SURE_POLICY || value > SURE_VALUE);
  if (isSure || (doors.length === 1 && evidence.quiver === 0))
    return { door: doors[doorOfChoice(best)], shoots: isShot(best), risky: !isSure, value, effort: effort() };

  chains.push(new Sampler(evidence, rng));
  const drawRound = (): Sample[] => chains.flatMap((chain) => chain.draw(SAMPLES_IN_ROUND));
  let samples = drawRound();
  const drawn = [...samples];
  const risks = doors.map((door) => deathsIn(samples, evidence, door));
  let candidates = shortlist(priors, risks).map((choice): Candidate => {
    const handicap = PRIOR_WEIGHT * Math.log(priors[choice] + LEAST_PRIOR) - (isShot(choice) ? 0 : CAUTION);
    return { door: doors[doorOfChoice(choice)], shoots: isShot(choice), handicap, results: [], total: 0 };
  });
  for (let round = 1; ; round++) {
    for (const candidate of candidates) {
      for (const sample of samples) {
        const result = rollouts.run(simulation, sample, candidate);
        candidate.results.push(result);
        candidate.total += result;
      }
    }
    const [leader, ...others] = candidates.sort((one, other) => scoreOf(other) - scoreOf(one));
    candidates = [leader, ...others.filter((candidate) => mayOvertake(candidate, leader))];
    if (candidates.length === 1 || round === MOST_ROUNDS || effort() >= 1) break;
    samples = drawRound();
    drawn.push(...samples);
  }
  const { door, shoots, total, results } = candidates[0];
  return {
    door,
    shoots,
    risky: !shoots && risks[doors.indexOf(door)] > 0,
    sampledRisk: riskIn(drawn, evidence, door),
    value: total / results.length,
    effort: effort(),
  };
}

/** The likeliest choices, and the safest step: the samples know the risks better than the network does. */
function shortlist(priors: Float64Array, risks: readonly number[]): number[] {
  const ranked = [...priors.keys()].sort((one, other) => priors[other] - priors[one]);
  const likeliest = ranked.filter(
    (choice, rank) => rank < 2 || (rank < MOST_CANDIDATES && priors[choice] > LEAST_PRIOR),
  );
  const safest = choiceOf(risks.indexOf(Math.min(...risks)), false);
  return [...new Set([...likeliest.filter((choice) => priors[choice] > 0), safest])];
}

const RISK_CHAINS = 3;
const RISK_SAMPLES = 40;

/** The chance that a step is fatal, from new samples: the winner of a race owes some of its lead to lucky ones. */
export function estimateRisk(evidence: Evidence, door: Edge, rng: Random): number {
  const samples = Array.from({ length: RISK_CHAINS }, () => new Sampler(evidence, rng).draw(RISK_SAMPLES));
  return riskIn(samples.flat(), evidence, door);
}

/** Samples prove nothing, so half a death and half an escape are added, which keeps the risk from 0 and 1. */
const riskIn = (samples: readonly Sample[], evidence: Evidence, door: Edge): number =>
  (deathsIn(samples, evidence, door) + 0.5) / (samples.length + 1);

/** A wounded Otyugh counts as half a death. */
function deathsIn(samples: readonly Sample[], { grid }: Evidence, door: Edge): number {
  const doorway = grid.across(door);
  return samples.reduce((sum, { health }) => sum + health[doorway], 0) / FULL_HEALTH;
}

const scoreOf = ({ total, handicap, results }: Candidate): number => (total + handicap) / results.length;

/** Both ran in the same samples, so their differences vary far less than their results do. */
function mayOvertake(candidate: Candidate, leader: Candidate): boolean {
  const count = candidate.results.length;
  const gap = (candidate.total - leader.total) / count;
  const scatter = candidate.results.reduce((sum, result, i) => sum + (result - leader.results[i] - gap) ** 2, 0);
  // A handicap fades as the race goes on, so it alone never puts a candidate out.
  const lead = Math.max(gap, scoreOf(candidate) - scoreOf(leader));
  return lead + (CONFIDENCE_Z * Math.sqrt(scatter)) / count > INDIFFERENCE;
}
