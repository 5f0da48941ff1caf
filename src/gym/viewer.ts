import type { LearnableWorld } from "../core/contract/learning.js";
import { looksLikeReplay, printReplay, type Replay } from "../core/contract/replay.js";
import type { Rules } from "../core/contract/rules.js";
import type { Scene } from "../core/contract/scene.js";
import { Referee } from "../core/play/referee.js";
import { renderText } from "../core/play/render-text.js";
import { OutputFile } from "../system/output-file.js";
import type { Episode } from "./environment.js";

/** The true state of a game, which no policy may see. */
export interface State {
  /** The text of the map's file. */
  readonly map: string;
  readonly shape: readonly [rows: number, cols: number];
  readonly position: readonly [row: number, col: number];
  /** For each kind of terrain or prop, pairs of a cell that has it and how much. */
  readonly layers: Readonly<Record<string, readonly (readonly [cell: number, amount: number])[]>>;
}

const STOPPED = { kind: "stopped", message: "The episode was saved before it was over." };

/** Shows an episode. It plays the actions again when it is asked, so that an episode nobody looks at costs nothing. */
export class Viewer {
  private readonly referee: Referee;
  private readonly scene: Scene;
  private followed = 0;

  constructor(
    private readonly world: LearnableWorld,
    private readonly rules: Rules,
    private readonly episode: Episode,
  ) {
    this.referee = new Referee(world, episode.pooled.map, { seed: episode.seed, rules });
    this.scene = this.referee.addSpectator(world.watch(this.referee.game));
  }

  render(): string {
    const scene = this.catchUp();
    return `${renderText(scene, scene.grid).join("\n")}\n`;
  }

  state(): State {
    const scene = this.catchUp();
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
    const map = this.world.print(this.episode.pooled.map);
    return { map, shape: [grid.rows, grid.cols], position: [grid.row(actor), grid.col(actor)], layers };
  }

  /** A replay must have an end, so an episode that is still going on is saved as one that its agent stopped. */
  saveReplay(path: string): void {
    const { pooled, seed, actionsFrom } = this.episode;
    const file = new OutputFile(path, { name: "an earlier replay", recognises: looksLikeReplay });
    const referee = new Referee(this.world, pooled.map, { seed, rules: this.rules, record: "policy" });
    for (const action of actionsFrom(0)) referee.take(action);
    if (!referee.over) referee.game.fail(STOPPED);
    file.write(printReplay(referee.result().replay as Replay));
    file.commit();
  }

  private catchUp(): Scene {
    const actions = this.episode.actionsFrom(this.followed);
    for (const action of actions) this.referee.take(action);
    this.followed += actions.length;
    return this.scene;
  }
}
