import type { Game } from "./game.js";
import { Referee } from "./referee.js";
import type { Ending, Replay } from "./replay.js";
import type { Scene } from "./scene.js";
import { sketch } from "./sketch.js";
import type { Terms, World } from "./world.js";

/** An output file's text: whole, or in pieces of any length, so that a long file need never be held. */
export type OutputText = string | Iterable<string>;

/** What a stay on a dock adds to a battery: `units / steps`. */
export type ChargeRate = (maxBattery: number) => { readonly units: number; readonly steps: number };

export interface AuditOptions {
  /** Keep a replay, under this name for the agent. */
  readonly record?: string;
  /** For the formats whose courses differ on it. A replay keeps to the standard rate. */
  readonly chargeRate?: ChargeRate;
}

/** Something false in an output file. */
export interface Falsehood {
  /** Whole sentences, which hold the claim and the truth. */
  readonly message: string;
  /** The line of the output file, from 1. */
  readonly line: number;
  /** The false step, from 1. */
  readonly step?: number;
  /** The false figure, as the file names it. */
  readonly figure?: string;
  /** What the file says there. */
  readonly claimed?: string;
  /** What it should say, where only one thing is right. */
  readonly truth?: string;
}

export interface Finding extends Falsehood {
  /** Where the actor stands, from 1. */
  readonly place: { readonly row: number; readonly col: number };
  /** The cells around that place, one string a row. */
  readonly drawing: readonly string[];
}

export interface Audit<Played extends Game = Game> {
  /** The first thing that is false. Absent where the file is true. */
  readonly finding?: Finding;
  /** The game that the file's steps lead to. It is over: one that they leave unfinished has failed. */
  readonly game: Played;
  readonly ending: Ending;
  /** Present where `record` was given. */
  readonly replay?: Replay;
}

const DRAWING = { rows: 7, cols: 15 };

/** Plays the steps that an output file claims. */
export class Auditor<T extends Terms> {
  private readonly recording: Referee<T> | undefined;

  constructor(
    world: World<T>,
    map: T["map"],
    readonly game: T["game"],
    record: string | undefined,
  ) {
    this.recording = record === undefined ? undefined : new Referee(world, map, { record });
  }

  take(action: T["action"]): void {
    this.game.step(action);
    if (this.recording?.over === false) this.recording.take(action);
  }

  /** @param scene The game as it stands. It is asked for only where there is something to draw. */
  conclude(falsehood: Falsehood | undefined, scene: () => Scene): Audit<T["game"]> {
    const { game, recording } = this;
    const cause = game.failure ?? { kind: "false-output", message: falsehood?.message ?? "The steps stop here." };
    for (const played of [game, recording?.game]) if (played && played.outcome === undefined) played.fail(cause);
    const { outcome = "failed", won, steps, score, failure } = game;
    return {
      finding: falsehood && located(falsehood, scene()),
      game,
      ending: { outcome, won, steps, score, ...(failure && { failure }) },
      replay: recording?.result().replay,
    };
  }
}

function located(falsehood: Falsehood, scene: Scene): Finding {
  const { grid, actor } = scene;
  return {
    ...falsehood,
    place: { row: grid.row(actor) + 1, col: grid.col(actor) + 1 },
    drawing: sketch(scene, DRAWING),
  };
}
