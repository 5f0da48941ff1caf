import type { Agent, Remark } from "../contract/agent.js";
import type { Spectator } from "../contract/game.js";
import type { Ending, Replay } from "../contract/replay.js";
import { changedRules, type Rules } from "../contract/rules.js";
import type { AgentFactoryOf, World, WorldTypes } from "../contract/world.js";
import { deriveSeed } from "../grid/random.js";
import { quoted } from "../text/text.js";
import { Recorder } from "./recorder.js";

export interface PlayOptions {
  /** Decides the world's chance events, and the agent's seed. Default 1. */
  readonly seed?: number;
  /** Keep a replay, under this name for the agent. */
  readonly record?: string;
  /** The agent's seed, where it should not be derived from `seed`. */
  readonly agentSeed?: number;
  /** The rules to vary. A bad one throws a `RangeError`. */
  readonly rules?: Rules;
}

export interface Result extends Ending {
  /** Present where `record` was given. */
  readonly replay?: Replay;
}

/** Runs one game for an agent that cannot be trusted, whether it is a function or a process. */
export class Referee<T extends WorldTypes = WorldTypes> {
  readonly game: T["game"];
  readonly briefing: T["briefing"];
  readonly agentSeed: number;
  /** Keeps a remark with the coming action. Absent where no replay is kept. */
  readonly remark: Remark | undefined;
  /** Those that are not standard. */
  readonly rules: Rules;
  private readonly seed: number;
  private readonly spectators: Spectator<T["action"]>[] = [];
  private readonly recorder: Recorder | undefined;

  constructor(
    readonly world: World<T>,
    readonly map: T["map"],
    options: PlayOptions = {},
  ) {
    const { seed = 1, agentSeed = deriveSeed(seed, "agent"), record } = options;
    this.seed = seed;
    this.agentSeed = agentSeed;
    this.rules = changedRules(world, options.rules);
    this.game = world.start(map, seed, this.rules);
    this.briefing = world.brief(map, this.rules);
    if (record === undefined) return;
    const recorder = this.addSpectator(new Recorder(record));
    this.recorder = recorder;
    this.remark = (text) => recorder.remark(String(text));
  }

  get over(): boolean {
    return this.game.outcome !== undefined;
  }

  addSpectator<Watcher extends Spectator<T["action"]>>(spectator: Watcher): Watcher {
    this.spectators.push(spectator);
    return spectator;
  }

  /** Takes the agent's answer. One that is not an action fails the agent. */
  take(answer: unknown): void {
    const { actions } = this.world.spaces;
    if (typeof answer !== "string" || !actions.contains(answer)) {
      const message = `The answer ${quoted(String(answer))} is not an action. The actions are ${actions.describe()}.`;
      this.game.fail({ kind: "nonsense", message });
      return;
    }
    this.game.step(answer);
    for (const spectator of this.spectators) spectator.follow(answer);
  }

  /** Attaches an agent of this process, and returns what plays its next turn. An agent that throws has failed. */
  attach(makeAgent: AgentFactoryOf<T>): () => void {
    const { game } = this;
    let agent: Agent<T["observation"], T["action"]> | undefined;
    return () => {
      let answer: unknown;
      // Only the agent's errors are its fault: a spectator's, such as a full disk, go on up.
      try {
        agent ??= makeAgent(this.briefing, this.agentSeed);
        answer = agent.act(game.observation, this.remark);
      } catch (error) {
        game.fail({ kind: "crashed", message: (error instanceof Error && error.stack) || String(error) });
        return;
      }
      this.take(answer);
    };
  }

  result(): Result {
    const { outcome, won, steps, score, failure } = this.game;
    if (outcome === undefined) throw new Error("The game is not over.");
    const ending = { outcome, won, steps, score, ...(failure && { failure }) };
    if (!this.recorder) return ending;
    const { world, map, seed, agentSeed, rules } = this;
    const replay = this.recorder.replay({ world: world.name, map: world.print(map), seed, agentSeed, rules, ending });
    return { ...ending, replay };
  }
}

/** Plays an agent on a map, to the end. An agent that throws or breaks a rule gets the outcome `failed`. */
export function play<T extends WorldTypes>(
  world: World<T>,
  map: T["map"],
  makeAgent: AgentFactoryOf<T>,
  options?: PlayOptions,
): Result {
  const referee = new Referee(world, map, options);
  const turn = referee.attach(makeAgent);
  while (!referee.over) turn();
  return referee.result();
}
