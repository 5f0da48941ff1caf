import type { Audit, AuditOptions, OutputFault } from "../contract/audit.js";
import type { Scene } from "../contract/scene.js";
import type { World, WorldTypes } from "../contract/world.js";
import { Referee } from "./referee.js";
import { renderText } from "./render-text.js";

const DRAWING = { rows: 7, cols: 15 };

/** Plays the steps that an output file claims, and collects what is false in it. */
export class Auditor<T extends WorldTypes> {
  readonly game: T["game"];
  /** The first fault of each kind. */
  readonly noted = new Map<string, OutputFault>();
  /** Whether the game is false, so that nothing after this point can be judged. */
  stopped = false;
  private readonly recording: Referee<T> | undefined;

  constructor(world: World<T>, map: T["map"], { record, rules }: AuditOptions) {
    this.game = world.start(map, undefined, rules);
    this.recording = record === undefined ? undefined : new Referee(world, map, { record, rules });
  }

  take(action: T["action"]): void {
    this.game.step(action);
    if (this.recording?.over === false) this.recording.take(action);
  }

  note(fault: OutputFault): void {
    if (!this.noted.has(fault.kind)) this.noted.set(fault.kind, fault);
    this.stopped ||= fault.part === "game";
  }

  /** @param scene The game as it stands. It is asked for only where there is something to draw. */
  conclude(scene: () => Scene): Audit<T["game"]> {
    const { game, recording } = this;
    const faults = [...this.noted.values()].sort(
      (a, b) => Number(a.part === "figure") - Number(b.part === "figure") || a.line - b.line,
    );
    const message = faults.find(({ part }) => part === "game")?.message ?? "The steps stop here.";
    const cause = game.failure ?? { kind: "false-output", message };
    for (const played of [game, recording?.game]) if (played && played.outcome === undefined) played.fail(cause);
    const { outcome = "failed", won, steps, score, failure } = game;
    const replay = recording?.result().replay;
    return {
      faults,
      end: faults.length > 0 ? whereabouts(scene()) : undefined,
      game,
      ending: { outcome, won, steps, score, ...(failure && { failure }) },
      // The file does not say what seed its agent had.
      replay: replay && { ...replay, agentSeed: undefined },
    };
  }
}

function whereabouts(scene: Scene): Audit["end"] {
  const { grid, actor } = scene;
  return { place: { row: grid.row(actor) + 1, col: grid.col(actor) + 1 }, drawing: renderText(scene, DRAWING) };
}
