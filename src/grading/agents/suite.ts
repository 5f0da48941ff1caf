import { playBuiltIn } from "../../arena/agents/built-in.js";
import type { TestCase } from "../../arena/runner.js";
import { type Breakdown, breakdownOf, type ComparableWorld } from "../../core/contract/analysis.js";
import type { FuzzableWorld } from "../../core/contract/fuzzing.js";
import type { Rules } from "../../core/contract/rules.js";
import { Referee } from "../../core/play/referee.js";
import { decodeText } from "../../core/text/text.js";
import { hearSignals } from "../../system/exit.js";
import { seedFor } from "../../system/seed.js";
import { EVERY_TREASURE } from "../../worlds/maze/every-treasure.js";
import { type PlannedCase, type Policy, plan } from "../plan.js";

export interface AgentSuiteOptions extends Policy {
  readonly rules?: Rules;
  /** Decides the maps of `play`, and the chance events of every group but `soundness`. */
  readonly seed?: bigint;
  /** How many games `play` has. */
  readonly games?: number;
}

/** What a world's `play` is made of. */
interface Exam {
  /** Enough that luck moves a mark by about a point. */
  readonly games: number;
  /** The sides of the maps, in turn. Many small maps tell more in a minute than a few large ones. */
  readonly sizes: readonly number[];
  /** The share of `baseline`'s score that earns full marks: about three quarters of the champion's lead. */
  readonly fullMarks?: number;
  readonly rules?: Rules;
}

const EXAMS: Readonly<Record<string, Exam>> = {
  maze: { games: 800, sizes: [7, 9, 11, 13, 15], fullMarks: 0.85, rules: EVERY_TREASURE },
  vacuum: { games: 800, sizes: [7, 8, 9, 10, 11, 12], fullMarks: 0.94 },
  dungeon: { games: 3000, sizes: [5, 6, 7], fullMarks: 0.6 },
};
const ANY_WORLD: Exam = { games: 800, sizes: [7, 9, 11] };
/** Staff's maps are played again under other seeds, until their group has this many games. */
const LEAST_GAMES = 100;

/** A group's one case. */
export interface AgentCase {
  readonly name: string;
  readonly about: string;
  /** Its games. Absent from the hunt. */
  readonly maps?: () => readonly unknown[];
  /** As in `Exam`. Without it, full marks are at the champion's own score. */
  readonly fullMarks?: number;
}

/** How one game went. */
export interface Scored extends Breakdown {
  readonly total: number;
}

/** The games by which agents are marked, with all the work that is the same for every agent. One serves a whole class. */
export class AgentSuite {
  readonly cases: readonly PlannedCase<AgentCase>[];
  /** What no agent may see. */
  readonly hiddenPaths: readonly string[];
  /** The rules of every group but `soundness`. */
  readonly playRules: Rules;
  private readonly exam: Exam;
  private generated: unknown[] | undefined;
  private readonly builtInGames = new Map<string, Promise<Scored[]>>();

  /** Reads staff's maps, and throws a `UserError` on options that cannot work. */
  constructor(
    readonly world: ComparableWorld & FuzzableWorld,
    readonly options: AgentSuiteOptions,
    warn: (text: string) => void,
  ) {
    this.exam = EXAMS[world.name] ?? ANY_WORLD;
    this.playRules = { ...options.rules, ...this.exam.rules };
    const hunt = { name: "hunt", about: "The agent must have no fault that fogwalk hunt can find." };
    const games = {
      name: "games",
      about: "For full points, the agent must score well on generated maps.",
      fullMarks: this.exam.fullMarks,
    };
    const groups = [
      { name: "soundness", points: 30, cases: [hunt] },
      { name: "play", points: 70, cases: [{ ...games, maps: () => this.generate() }] },
    ];
    function caseOf(name: string, bytes: Uint8Array): AgentCase | string {
      const parsed = world.parse(decodeText(bytes));
      return parsed.ok ? { name, about: "", maps: () => [parsed.map] } : "it is not a valid map";
    }
    function joined(cases: readonly AgentCase[]): AgentCase {
      const once = cases.flatMap(({ maps }) => maps?.());
      const maps = Array.from({ length: Math.ceil(LEAST_GAMES / once.length) }, () => once).flat();
      return {
        name: "games",
        about: "For full points, the agent must score well on the maps of the course's staff.",
        maps: () => maps,
      };
    }
    ({ cases: this.cases, hiddenPaths: this.hiddenPaths } = plan<AgentCase>(
      { world, groups, caseOf, joined },
      options,
      warn,
    ));
  }

  /** The names of the groups that are switched on, in order. */
  get groups(): string[] {
    return this.cases.map(({ group }) => group);
  }

  /** The texts of the maps of `play`. */
  get maps(): string[] {
    return this.generate().map((map) => this.world.print(map));
  }

  *gamesOf({ maps }: AgentCase): Generator<TestCase> {
    for (const [index, map] of maps?.().entries() ?? []) yield { map: this.world.print(map), ...this.seedsOf(index) };
  }

  /** A built-in agent's results in a case's games. They are played when they are first needed. */
  scoresOf(agent: string, { id, test }: PlannedCase<AgentCase>): Promise<Scored[]> {
    const key = `${agent} ${id}`;
    const games = this.builtInGames.get(key) ?? this.playAll(agent, test.maps?.() ?? []);
    this.builtInGames.set(key, games);
    return games;
  }

  private async playAll(agent: string, maps: readonly unknown[]): Promise<Scored[]> {
    const { world, playRules: rules } = this;
    const scored: Scored[] = [];
    for (const [index, map] of maps.entries()) {
      const referee = new Referee(world, map, { ...this.seedsOf(index), rules });
      await playBuiltIn(world.agents[agent], referee);
      scored.push({ ...breakdownOf(world, referee.game), total: referee.game.score });
      await hearSignals();
    }
    return scored;
  }

  /** An agent is told its own seed, so that must say nothing of staff's. */
  private seedsOf(index: number): Omit<TestCase, "map"> {
    return { seed: seedFor(this.options.seed ?? 1n, `game ${index}`), agentSeed: index };
  }

  private generate(): unknown[] {
    const { sizes } = this.exam;
    const { games = this.exam.games, seed = 1n } = this.options;
    this.generated ??= Array.from({ length: games }, (_, index) =>
      this.world.generate({ seed: seedFor(seed, `map ${index}`), size: sizes[index % sizes.length] }),
    );
    return this.generated;
  }
}
