import type { Audit, AuditOptions, Discrepancy, Finding } from "../contract/audit.js";
import type { Scene } from "../contract/scene.js";
import type { World, WorldTypes } from "../contract/world.js";
import { Referee } from "./referee.js";
import { renderText } from "./render-text.js";

const DRAWING = { rows: 7, cols: 15 };

/** Plays the steps that an output file claims. */
export class Auditor<T extends WorldTypes> {
  private readonly recording: Referee<T> | undefined;

  constructor(
    world: World<T>,
    map: T["map"],
    readonly game: T["game"],
    { record, rules }: AuditOptions,
  ) {
    this.recording = record === undefined ? undefined : new Referee(world, map, { record, rules });
  }

  take(action: T["action"]): void {
    this.game.step(action);
    if (this.recording?.over === false) this.recording.take(action);
  }

  /** @param scene The game as it stands. It is asked for only where there is something to draw. */
  conclude(discrepancy: Discrepancy | undefined, scene: () => Scene): Audit<T["game"]> {
    const { game, recording } = this;
    const cause = game.failure ?? { kind: "false-output", message: discrepancy?.message ?? "The steps stop here." };
    for (const played of [game, recording?.game]) if (played && played.outcome === undefined) played.fail(cause);
    const { outcome = "failed", won, steps, score, failure } = game;
    const replay = recording?.result().replay;
    return {
      finding: discrepancy && located(discrepancy, scene()),
      game,
      ending: { outcome, won, steps, score, ...(failure && { failure }) },
      // The file does not say what seed its agent had.
      replay: replay && { ...replay, agentSeed: undefined },
    };
  }
}

function located(discrepancy: Discrepancy, scene: Scene): Finding {
  const { grid, actor } = scene;
  return {
    ...discrepancy,
    place: { row: grid.row(actor) + 1, col: grid.col(actor) + 1 },
    drawing: renderText(scene, DRAWING),
  };
}
