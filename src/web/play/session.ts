import type { Agent } from "../../core/contract/agent.js";
import type { Controls, HintSource, PageWorld } from "../../core/contract/controls.js";
import { strongestAgent, type WorldTypes } from "../../core/contract/world.js";
import { Referee } from "../../core/play/referee.js";
import type { OpenReplay } from "../../core/play/replay-reader.js";
import { Tracker } from "../timeline/tracker.js";
import { gameOf, type Setup } from "./champion.js";
import { controlsOf } from "./default-controls.js";

const LOG_LINES = 12;

/** What a person has done in a game: enough to bring it back. */
export interface Progress {
  readonly actions: string[];
  gaveUp: boolean;
  over: boolean;
}

/** A person's game, under the same referee as an agent's. */
export class Session {
  readonly referee: Referee;
  readonly controls: Controls<WorldTypes>;
  readonly tracker: Tracker;
  readonly progress: Progress = { actions: [], gaveUp: false, over: false };
  /** What the person has lately been told, the newest first. */
  log: readonly string[] = [];
  /** The game has just ended, and its result has not yet been on the screen for long enough to be read. */
  resultIsNews = false;
  onChange: () => void = () => {};
  private readonly hints: HintSource<WorldTypes> | undefined;
  /** The steps that the hints have yet to be told of. A person who never asks never waits for an agent. */
  private readonly untold: [observation: unknown, action?: string][];

  constructor(
    readonly setup: Setup,
    earlier?: Progress,
  ) {
    const { world, map, seed, rules } = setup;
    this.controls = controlsOf(world);
    this.referee = new Referee(world, map, { seed, agentSeed: this.controls.agentSeed, rules, record: "You" });
    const { game, briefing, agentSeed } = this.referee;
    this.tracker = this.referee.addSpectator(new Tracker(this.referee.addSpectator(this.controls.watch(game))));
    this.hints =
      this.controls.hints?.(briefing, agentSeed) ?? hintsFrom(world.agents[strongestAgent(world)](briefing, agentSeed));
    this.untold = [[game.observation]];
    for (const action of earlier?.actions ?? []) this.take(action);
    if (earlier?.gaveUp) this.giveUp();
    this.resultIsNews = false;
  }

  get canHint(): boolean {
    return this.hints !== undefined;
  }

  /** Whether leaving now would throw away something that the person has done. */
  get underWay(): boolean {
    return this.progress.actions.length > 0 && !this.referee.over;
  }

  take(action: string): void {
    const { referee, controls } = this;
    const { game } = referee;
    if (referee.over) return;
    const refusal = controls.refusal?.(action, game);
    const before = game.observation;
    if (refusal === undefined) {
      referee.take(action);
      this.progress.actions.push(action);
      this.untold.push([game.observation, action]);
    }
    this.tell(refusal ?? controls.narrate(action, before, game));
  }

  /** Tells the person what an agent would do, and returns it. */
  hint(): string | undefined {
    const { hints, referee, controls } = this;
    if (!hints || referee.over) return undefined;
    for (const [observation, action] of this.untold.splice(0)) hints.observe(observation, action);
    const { action, caveat = "" } = hints.hint();
    this.tell(`Hint: ${controls.describe(action, referee.game)}. ${caveat}`.trim());
    return action;
  }

  giveUp(): void {
    if (this.referee.over) return;
    this.referee.game.giveUp();
    this.progress.gaveUp = true;
    this.tell("You give up.");
  }

  /** The game, once it is over. */
  record(): OpenReplay<PageWorld> {
    return gameOf(this.setup.world, this.referee, this.progress.gaveUp);
  }

  private tell(text: string): void {
    this.log = [text, ...this.log].slice(0, LOG_LINES);
    this.progress.over = this.referee.over;
    this.resultIsNews = this.referee.over;
    this.onChange();
  }
}

/** Hints from an agent that is asked at every step, and overruled wherever the person did otherwise. */
function hintsFrom(agent: Agent): HintSource<WorldTypes> | undefined {
  if (!agent.overrule) return undefined;
  let latest: unknown;
  let answer: string | undefined;
  const ask = (): string => {
    answer ??= agent.act(latest);
    return answer;
  };
  return {
    observe(observation, action) {
      if (action !== undefined && action !== ask()) agent.overrule?.(action);
      [latest, answer] = [observation, undefined];
    },
    hint: () => ({ action: ask() }),
  };
}
