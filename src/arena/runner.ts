import type { Rules } from "../core/contract/rules.js";
import type { World } from "../core/contract/world.js";
import { type OpenReplay, readReplay } from "../core/play/replay-reader.js";
import type { Entrant } from "./agents/entrant.js";
import type { Limits } from "./agents/limits.js";
import type { Job, Played } from "./job.js";
import { Pool } from "./pool.js";

/** One game to try an agent in. */
export interface TestCase {
  /** The text of the map. */
  readonly map: string;
  readonly seed: number;
  readonly agentSeed: number;
}

export interface RunnerOptions<W extends World> {
  readonly world: W;
  readonly entrant: Entrant;
  readonly rules: Rules;
  readonly limits: Limits;
  readonly jobs: number;
}

/** `wasFirst` is true where its process had played no other game. */
type Trial<W extends World> = OpenReplay<W> & { readonly wasFirst: boolean };

/** A process's share of the games starts small, so that the first results come soon, and grows by half each time. */
const FIRST_SERIES = 16;
const LONGEST_SERIES = 256;

/** Some games that have been played, and the rest of their series. */
interface Part {
  readonly played: readonly Played[];
  readonly rest?: Promise<Part>;
}

/**
 * Plays one agent on many maps. Starting a process is most of a short game's cost, so each process plays a series of
 * games, as in a fuzzer's persistent mode, for as long as the agent proves to play alike that way.
 */
export class Runner<W extends World = World> {
  /** False once a game has come out otherwise in a new process. From then on each game gets its own. */
  persistent = true;
  private readonly pool: Pool;

  constructor(readonly options: RunnerOptions<W>) {
    this.pool = new Pool(options.jobs);
  }

  /** Plays one game, in a new process. */
  async play(testCase: TestCase): Promise<OpenReplay<W>> {
    return this.open(await this.pool.play(this.jobOf(testCase, this.options.limits), this.options.entrant));
  }

  /** The games, in order. Breaking out of the loop starts no more. */
  async *playAll(testCases: Iterable<TestCase>, limits = this.options.limits): AsyncGenerator<Trial<W>> {
    const { entrant, jobs } = this.options;
    let wanted = true;
    const start = (series: readonly Job[]): Promise<Part> => {
      const part = this.pool.playSeries(this.persistent ? series : series.slice(0, 1), entrant).then((result) => {
        this.persistent &&= result.alike;
        const rest = series.slice(result.played.length);
        return { played: result.played, rest: wanted && rest.length > 0 ? start(rest) : undefined };
      });
      // Nobody hears of an error in a game that is no longer wanted.
      part.catch(() => {});
      return part;
    };
    const source = testCases[Symbol.iterator]();
    let length = FIRST_SERIES;
    const nextSeries = (): Job[] => {
      const series: Job[] = [];
      for (let next = source.next(); !next.done; next = source.next())
        if (series.push(this.jobOf(next.value, limits)) >= (this.persistent ? length : 1)) break;
      length = Math.min(LONGEST_SERIES, 1.5 * length);
      return series;
    };
    const ahead: Promise<Part>[] = [];
    try {
      for (;;) {
        // Results come in order, so the other cores need room to run ahead of a long game.
        while (ahead.length < (this.persistent ? jobs + 1 : 3 * jobs)) {
          const series = nextSeries();
          if (series.length === 0) break;
          ahead.push(start(series));
        }
        const part = await ahead.shift();
        if (!part) return;
        if (part.rest) ahead.unshift(part.rest);
        for (const [index, played] of part.played.entries()) yield { ...this.open(played), wasFirst: index === 0 };
      }
    } finally {
      wanted = false;
    }
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private jobOf({ map, seed, agentSeed }: TestCase, limits: Limits): Job {
    const { world, entrant, rules } = this.options;
    return { world: world.name, map, agent: entrant.label, seed, agentSeed, rules, limits };
  }

  private open({ replay }: Played): OpenReplay<W> {
    const opened = readReplay(replay, [this.options.world]);
    if (!opened.ok) throw new Error(opened.problems[0].message);
    return opened;
  }
}
