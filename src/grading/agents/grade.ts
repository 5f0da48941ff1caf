import type { Entrant } from "../../arena/agents/entrant.js";
import type { Limits } from "../../arena/agents/limits.js";
import { findFaults, isSlow, shrinkFault } from "../../arena/hunt/hunt.js";
import { DEFAULT_GAMES, testCases } from "../../arena/hunt/test-cases.js";
import { Runner } from "../../arena/runner.js";
import { breakdownOf } from "../../core/contract/analysis.js";
import type { Failure } from "../../core/contract/game.js";
import type { Rules } from "../../core/contract/rules.js";
import { strongestAgent } from "../../core/contract/world.js";
import { counted, grouped, visible } from "../../core/text/text.js";
import { shellLine } from "../../system/shell.js";
import { table } from "../../system/table.js";
import { checkTool } from "../command.js";
import { checkHidden, type PlannedCase } from "../plan.js";
import { type Grade, gradeOf, type Marked } from "../result.js";
import { excerpt } from "../show.js";
import { type CaseFault, faultOf, WHOLE_CASE } from "../verdict.js";
import type { AgentCase, AgentSuite, Scored } from "./suite.js";

export interface AgentGradeOptions {
  readonly limits: Limits;
  readonly jobs: number;
  /** The words of a command that hunts as `soundness` does. */
  readonly repeat?: readonly string[];
  onGame?(): void;
  /** @param soFar Gives the grade that stands if grading is stopped now. */
  onGraded?(soFar: () => Grade): void;
}

interface AgentMark extends Marked {
  /** Whether it took a step in any game. */
  readonly hasPlayed: boolean;
}

/** The share of a group of games that `baseline`'s play earns. */
const BASELINE_SHARE = 0.7;
/** The most of `soundness` that an agent with a fault can earn. */
const FAULTY_SHARE = 0.5;
/** `hunt`'s own default. The maps of `soundness` are no secret, since the feedback shows them. */
const HUNT_SEED = 1;
/** A group's games stop at either of these, since each such game costs a time limit or a new process. */
const MOST_SLOW_GAMES = 3;
const MOST_FAILED_GAMES = 50;
const MEASURE = "The geometric mean of the scores";

const cannotStart = faultOf("cannot-start", WHOLE_CASE, "The agent cannot be started.");
const weakPlay = faultOf("weak-play", WHOLE_CASE, "The agent's score is short of full marks.");

/** How many games an agent plays, unless it fails so many that they stop early. */
export const gamesIn = ({ cases }: AgentSuite): number =>
  cases.reduce((sum, { test }) => sum + (test.maps?.().length ?? DEFAULT_GAMES), 0);

/** Marks an agent. Whatever the agent does is in the result: what is thrown is an error of the run. */
export async function gradeAgent(suite: AgentSuite, entrant: Entrant, options: AgentGradeOptions): Promise<Grade> {
  const { world, cases } = suite;
  if (entrant.kind === "command") checkTool(entrant.words, process.cwd());
  if (entrant.sandbox) checkHidden(suite, entrant.sandbox);
  async function withRunner<Value>(rules: Rules = {}, use: (runner: Runner) => Promise<Value>): Promise<Value> {
    const runner = new Runner({ ...options, world, entrant, rules });
    return use(runner).finally(() => runner.close());
  }
  const heading = { world: world.name, partial: true, measure: MEASURE };
  // An ordinary map that is no secret, so that what the agent says there may be shown.
  const first = { map: world.print(world.generate({ seed: HUNT_SEED, size: 7 })), seed: 1, agentSeed: 1 };
  const { failure, steps } = (await withRunner(suite.options.rules, (runner) => runner.play(first))).replay.ending;
  const why = failure?.message.replace(/[^\n]+/g, visible) ?? "";
  if (failure?.kind === "cannot-start") {
    const marked = new Map(cases.map((planned) => [planned, { fraction: 0, faults: [cannotStart(why)] }]));
    return gradeOf({ ...heading, cannotStart: why, neverPlayed: why }, cases, marked);
  }

  const marked = new Map<PlannedCase<AgentCase>, Marked>();
  let played = false;
  for (const planned of cases) {
    const start = performance.now();
    const { hasPlayed, ...mark } = await (planned.test.maps
      ? withRunner(suite.playRules, (runner) => markPlay(suite, planned, runner, options))
      : withRunner(suite.options.rules, (runner) => markSoundness(runner, options)));
    played ||= hasPlayed;
    marked.set(planned, { ...mark, seconds: Math.round(performance.now() - start) / 1000 });
    options.onGraded?.(() => gradeOf(heading, cases, marked));
  }
  const isInert = failure && steps === 0 && !played;
  return gradeOf(
    { ...heading, neverPlayed: isInert ? `It took no step in any game. ${why}` : undefined },
    cases,
    marked,
  );
}

async function markSoundness(runner: Runner, { onGame, repeat }: AgentGradeOptions): Promise<AgentMark> {
  const search = await findFaults(runner, testCases(runner.options.world, HUNT_SEED, DEFAULT_GAMES), onGame);
  if (search.faults.length === 0) return { fraction: 1, faults: [], hasPlayed: true };
  const faults: CaseFault[] = [];
  for (const [index, found] of search.faults.entries()) {
    const { smallest, minimal, repeats } = await shrinkFault(runner, found);
    const { kind, message, replay } = smallest;
    // Two crashes in different places are two causes.
    const namesakes = search.faults.slice(0, index).filter(({ first }) => first.kind === kind).length;
    const fault = faultOf(
      namesakes > 0 ? `${kind}-${namesakes + 1}` : kind,
      WHOLE_CASE,
      `The agent has the fault "${kind}".`,
    );
    faults.push(
      fault(
        ...excerpt(`It happened in ${found.games} of ${counted(search.games, "game")}, such as this one`, message),
        ...(repeats ? [`On this map it happened again in ${repeats.times} of ${repeats.trials} games.`] : []),
        ...excerpt(
          minimal ? "A smallest map" : "The smallest map that was found",
          replay.map.replace(/^\n/, ""),
          Infinity,
        ),
      ),
    );
  }
  const faulty = search.faults.reduce((sum, { games }) => sum + games, 0);
  const hasPlayed = search.faults.some(({ first }) => first.replay.ending.steps > 0);
  const evidence = repeat ? [`To repeat: ${visible(shellLine([...repeat, "--games", String(DEFAULT_GAMES)]))}`] : [];
  return { fraction: FAULTY_SHARE * (1 - faulty / search.games), faults, evidence, hasPlayed };
}

/** No map is shown, nor more of a failure than its first line, since the maps may be a secret. */
async function markPlay(
  suite: AgentSuite,
  planned: PlannedCase<AgentCase>,
  runner: Runner,
  { onGame }: AgentGradeOptions,
): Promise<AgentMark> {
  const { world } = suite;
  const own: Scored[] = [];
  const failures: Failure[] = [];
  let hasPlayed = false;
  for await (const { replay, game } of runner.playAll(suite.gamesOf(planned.test))) {
    const { score, failure } = replay.ending;
    own.push({ ...breakdownOf(world, game), total: score });
    hasPlayed ||= game.steps > 0;
    onGame?.();
    if (failure) failures.push(failure);
    if (failures.length === MOST_FAILED_GAMES || failures.filter(isSlow).length === MOST_SLOW_GAMES) break;
  }
  const gamesOf = async (agent: string): Promise<Scored[]> =>
    (await suite.scoresOf(agent, planned)).slice(0, own.length);
  const baseline = await gamesOf("baseline");
  const [score, atBaseline] = [own, baseline].map(meanScore);
  const { fullMarks } = planned.test;
  const atZero = meanScore(await gamesOf("random"));
  const atFull = fullMarks
    ? fullMarks * atBaseline
    : Math.min(atBaseline, meanScore(await gamesOf(strongestAgent(world))));
  const fraction = shareEarned(score, { atZero, atBaseline, atFull });
  const evidence = [
    `Its score in ${counted(own.length, "game")} is ${grouped(score)}, and lower is better. That is a geometric mean, in which a small map counts as much as a large one.`,
    `The built-in agent "random" scores ${grouped(atZero)}, which earns nothing. The built-in "baseline" scores ${grouped(atBaseline)},`,
    `which earns ${100 * BASELINE_SHARE}% of these points. A score of ${grouped(atFull)} earns them all.`,
    ...whereItWent(own, baseline),
    ...failures.slice(0, 1).map(({ message }) => `Its first failure: ${visible(message.split("\n", 1)[0])}`),
  ];
  const quality = { score: Number(score.toFixed(2)) };
  if (fraction === 1) return { fraction, faults: [], evidence, quality, hasPlayed };
  return { fraction, faults: [weakPlay(evidence[0])], evidence: evidence.slice(1), quality, hasPlayed };
}

/** Geometric, so that a small map counts as much as a large one. A score of 0 counts as 1. */
const meanScore = (games: readonly Scored[]): number =>
  Math.exp(games.reduce((sum, { total }) => sum + Math.log(Math.max(1, total)), 0) / games.length);

/** Between two marks of the scale, equal ratios of the score are worth equal points. */
export function shareEarned(
  score: number,
  { atZero, atBaseline, atFull }: Record<"atZero" | "atBaseline" | "atFull", number>,
): number {
  const between = (worse: number, better: number): number => Math.log(worse / score) / Math.log(worse / better);
  if (score <= atFull) return 1;
  if (score <= atBaseline) return BASELINE_SHARE + (1 - BASELINE_SHARE) * between(atBaseline, atFull);
  return score < atZero ? BASELINE_SHARE * between(atZero, atBaseline) : 0;
}

/** The parts of the plain mean score, and the ways in which games were lost, beside baseline's. */
function whereItWent(...agents: readonly (readonly Scored[])[]): string[] {
  const all = agents.flat();
  const parts = [...new Set(all.flatMap(({ score }) => Object.keys(score)))].map((part) => [
    `Score for ${part}, on plain average`,
    ...agents.map((games) => grouped(games.reduce((sum, { score }) => sum + (score[part] ?? 0), 0) / games.length)),
  ]);
  const losses = [...new Set(all.flatMap(({ loss }) => loss ?? []))]
    .sort()
    .map((how) => [
      `Games lost: ${how}`,
      ...agents.map((games) => grouped(games.filter(({ loss }) => loss === how).length)),
    ]);
  return table(["Where the score went", "Agent", "Baseline"], ["left", "right", "right"], [...parts, ...losses]).split(
    "\n",
  );
}
