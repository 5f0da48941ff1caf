import type { Agent } from "../core/contract/agent.js";
import type { Game } from "../core/contract/game.js";
import type { LearnableWorld } from "../core/contract/learning.js";
import type { Rules } from "../core/contract/rules.js";
import type { AgentFactoryOf, WorldTypes } from "../core/contract/world.js";
import { Referee } from "../core/play/referee.js";
import type { Episode } from "./environment.js";

/** A built-in agent that follows an episode which another plays. It catches up only when asked, so it costs nothing till then. */
export class Expert {
  private readonly game: Game;
  private readonly agent: Agent;
  private followed = 0;
  private answer: string | undefined;

  constructor(
    world: LearnableWorld,
    rules: Rules,
    makeAgent: AgentFactoryOf<WorldTypes>,
    private readonly episode: Episode,
  ) {
    const { game, briefing, agentSeed } = new Referee(world, episode.pooled.map, { seed: episode.seed, rules });
    this.game = game;
    this.agent = makeAgent(briefing, agentSeed);
  }

  /** Its choice in the episode's present state. */
  choose(): string {
    const { game, agent, episode } = this;
    this.answer ??= agent.act(game.observation);
    for (const taken of episode.actionsFrom(this.followed)) {
      if (taken !== this.answer) agent.overrule?.(taken);
      game.step(taken);
      this.followed++;
      this.answer = agent.act(game.observation);
    }
    return this.answer;
  }
}
