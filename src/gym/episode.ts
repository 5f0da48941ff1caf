import { oneOf } from "../core/contract/generation.js";
import type { LearnableWorld } from "../core/contract/learning.js";
import { looksLikeReplay, printReplay, type Replay } from "../core/contract/replay.js";
import type { Scene } from "../core/contract/scene.js";
import { Referee } from "../core/play/referee.js";
import { renderText } from "../core/play/render-text.js";
import { OutputFile } from "../system/output-file.js";
import type { PooledMap } from "./maps.js";

/** The true state of a game, which no policy may see. */
interface State {
  /** The text of the map's file. */
  readonly map: string;
  readonly shape: readonly [rows: number, cols: number];
  readonly position: readonly [row: number, col: number];
  /** For each kind of terrain or prop, pairs of a cell that has it and how much. */
  readonly layers: Readonly<Record<string, readonly (readonly [cell: number, amount: number])[]>>;
}

const STOPPED = { kind: "stopped", message: "The episode was saved before it was over." };

/**
 * Answers questions about an episode that a batch plays. Each answer comes from a game of its own, which catches up
 * only when it is asked, so that an episode which nobody asks about costs nothing.
 */
export class Episode {
  private readonly world: LearnableWorld;
  private readonly experts = new Map<string, () => string>();
  private watched: (() => Scene) | undefined;

  /** @param actionsFrom The actions so far, from this one on. */
  constructor(
    private readonly pooled: PooledMap,
    private readonly seed: number,
    private readonly actionsFrom: (first: number) => string[],
  ) {
    this.world = pooled.pool.world;
  }

  /** A built-in agent's choice in the present state. */
  expertAction(name: string): string {
    const expert = this.experts.get(name) ?? this.consult(name);
    this.experts.set(name, expert);
    return expert();
  }

  scene(): Scene {
    this.watched ??= this.watch();
    return this.watched();
  }

  text(): string {
    const scene = this.scene();
    return `${renderText(scene, scene.grid).join("\n")}\n`;
  }

  state(): State {
    const scene = this.scene();
    const { grid, actor } = scene;
    const names = ["wall", "passages", "sensed", ...scene.looks.props.map(({ label }) => label)];
    const layers = Object.fromEntries(names.map((name): [string, [number, number][]] => [name, []]));
    const note = (name: string, cell: number, amount: number): void => {
      if (amount > 0) layers[name].push([cell, amount]);
    };
    for (let cell = 0; cell < grid.size; cell++) {
      note("wall", cell, Number(scene.terrainAt(cell) === "wall"));
      note("passages", cell, scene.passagesAt(cell));
      note("sensed", cell, scene.sensed[cell]);
      for (const { look, count = 1 } of scene.propsAt(cell)) note(look.label, cell, count);
    }
    const map = this.world.print(this.pooled.map);
    return { map, shape: [grid.rows, grid.cols], position: [grid.row(actor), grid.col(actor)], layers };
  }

  /** A replay must have an end, so an episode that is still going on is saved as one that its agent stopped. */
  saveReplay(path: string): void {
    const file = new OutputFile(path, { name: "an earlier replay", recognises: looksLikeReplay });
    const referee = this.referee("policy");
    for (const action of this.actionsFrom(0)) referee.take(action);
    if (!referee.over) referee.game.fail(STOPPED);
    file.write(printReplay(referee.result().replay as Replay));
    file.commit();
  }

  private referee(record?: string): Referee {
    return new Referee(this.world, this.pooled.map, { seed: this.seed, rules: this.pooled.pool.rules, record });
  }

  private consult(name: string): () => string {
    const { agents } = this.world;
    const { game, briefing, agentSeed } = this.referee();
    const agent = agents[oneOf("agent", name, Object.keys(agents))](briefing, agentSeed);
    let answer = agent.act(game.observation);
    let followed = 0;
    return () => {
      for (const taken of this.actionsFrom(followed)) {
        if (taken !== answer) agent.overrule?.(taken);
        game.step(taken);
        followed++;
        answer = agent.act(game.observation);
      }
      return answer;
    };
  }

  private watch(): () => Scene {
    const referee = this.referee();
    const scene = referee.addSpectator(this.world.watch(referee.game));
    let followed = 0;
    return () => {
      for (const action of this.actionsFrom(followed)) {
        referee.take(action);
        followed++;
      }
      return scene;
    };
  }
}
