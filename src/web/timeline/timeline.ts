import type { PageWorld } from "../../core/contract/controls.js";
import type { Failure } from "../../core/contract/game.js";
import type { Looks } from "../../core/contract/looks.js";
import { actionsOf, type Replay } from "../../core/contract/replay.js";
import type { Grid } from "../../core/grid/grid.js";
import { endLine, seeLine, startLine } from "../../core/play/protocol.js";
import type { OpenReplay } from "../../core/play/replay-reader.js";
import { counted } from "../../core/text/text.js";
import { type CellHistory, CellLog } from "./cell-history.js";
import { Column, DictionaryColumn } from "./column.js";
import { EventLog } from "./event-log.js";
import { type Frame, RECENT_STEPS } from "./frame.js";
import { Tracker } from "./tracker.js";

/** A gauge through a whole game, with a value for each step. */
export interface Series {
  readonly name: string;
  readonly most: number;
  readonly values: Column;
}

/** The lines that passed between the referee and the agent at one step. */
export interface Exchange {
  readonly told: readonly string[];
  readonly remarks: readonly string[];
  /** What the agent wrote to standard error, where that was kept. */
  readonly log: string;
  readonly answer: string | undefined;
  readonly lastLine: string | undefined;
}

/** The kind of event at a step that has some of the agent's log. */
export const LOG = "log";
const NO_HEADING = 4;

/** A game, played through once and indexed, so that any step of it is as near as any other. */
export class Timeline {
  readonly replay: Replay;
  readonly world: PageWorld;
  readonly grid: Grid;
  /** The number of the last step. */
  readonly length: number;
  readonly cells: CellHistory;
  readonly series: readonly Series[];
  /** The steps at which each kind of event happened, and those with a `remark` or a `log`. */
  readonly events = new Map<string, Column>();
  /** Why the game ended, in words. */
  readonly ending: string;
  readonly gaveUp: boolean;
  /** Why the agent failed, if it did so within the replay. */
  readonly failure: Failure | undefined;
  readonly looks: Looks;
  private readonly firstLine: string;
  private readonly actors = new Column();
  private readonly headings = new Column();
  private readonly answers = new DictionaryColumn<string>();
  private readonly senses: readonly (readonly [string, Column | DictionaryColumn<unknown>])[];
  private readonly eventLog = new EventLog();
  private readonly remarks: ReadonlyMap<number, string[]>;
  private readonly logs: ReadonlyMap<number, string[]>;

  constructor(
    { replay, world, map, game: finished }: OpenReplay<PageWorld>,
    readonly label = replay.agent,
  ) {
    const game = world.start(map, replay.seed, replay.rules);
    const scene = world.watch(game);
    const tracker = new Tracker(scene);
    const cellLog = new CellLog(tracker, scene.grid.size);
    this.replay = replay;
    this.world = world;
    this.grid = scene.grid;
    this.looks = scene.looks;
    const firstLine = startLine(world, world.brief(map, replay.rules), replay.agentSeed ?? 0);
    this.firstLine = replay.agentSeed === undefined ? firstLine.replace(" seed=0", " seed=…") : firstLine;
    this.series = scene.gauges().map(({ name, most }) => ({ name, most, values: new Column() }));
    this.senses = Object.entries(world.spaces.observation).map(([field, { type }]) => [
      field,
      type === "integer" ? new Column() : new DictionaryColumn(),
    ]);

    const noteStep = (): void => {
      const observation = game.observation as Record<string, number>;
      this.actors.push(scene.actor);
      this.headings.push(scene.heading ?? NO_HEADING);
      for (const [field, values] of this.senses) values.push(observation[field]);
      for (const [i, { value }] of scene.gauges().entries()) this.series[i].values.push(value);
    };
    noteStep();
    cellLog.note(scene.actor, 0);
    let step = 0;
    for (const action of actionsOf(replay)) {
      this.answers.push(action);
      game.step(action);
      scene.follow(action);
      // A last answer that is not a step, such as "finish", belongs to the step before it.
      if (game.outcome === undefined || game.steps > step) {
        step++;
        noteStep();
      }
      for (const cell of tracker.follow()) cellLog.note(cell, step);
      if (!scene.event) continue;
      this.eventLog.note(scene.event, step);
      this.noteEvent(scene.event.kind, step);
    }
    this.length = step;
    this.cells = cellLog.close();
    this.remarks = this.byStep("remark", replay.remarks);
    this.logs = this.byStep(LOG, replay.log ?? []);
    // Replays of version 1 have a person's giving up as a failure.
    this.gaveUp = replay.gaveUp === true || replay.ending.failure?.kind === "gave-up";
    this.failure = this.gaveUp || replay.cut ? undefined : replay.ending.failure;
    if (replay.cut)
      this.ending =
        `The replay stops here, at its limit of ${counted(step, "step")}. ` +
        `The game went on to ${counted(replay.ending.steps, "step")}.`;
    else this.ending = this.gaveUp ? `The player gave up after ${counted(step, "step")}.` : world.explain(finished);
  }

  /** Past the end, the game stays as it ended. */
  at(asked: number): Frame {
    const step = Math.min(asked, this.length);
    const first = Math.max(0, step + 1 - RECENT_STEPS);
    const heading = this.headings.at(step);
    return {
      grid: this.grid,
      looks: this.looks,
      step,
      recent: Array.from({ length: step + 1 - first }, (_, i) => this.actors.at(first + i)),
      heading: heading === NO_HEADING ? undefined : heading,
      event: this.eventLog.at(step),
      ...this.cells.at(step),
    };
  }

  exchangeAt(step: number): Exchange {
    const { ending, cut } = this.replay;
    const answer = this.answers.at(step);
    const over = step === this.length && !cut;
    const observation = Object.fromEntries(this.senses.map(([field, values]) => [field, values.at(step)]));
    const asked = !over || answer !== undefined || this.failure !== undefined;
    return {
      told: [...(step === 0 ? [this.firstLine] : []), ...(asked ? [seeLine(this.world, observation)] : [])],
      remarks: this.remarks.get(step) ?? [],
      log: this.logs.get(step)?.join("") ?? "",
      answer,
      lastLine: over ? endLine(ending.outcome, ending.steps) : undefined,
    };
  }

  /** Gathers texts by step, and notes each such step as an event of this kind. */
  private byStep(kind: string, texts: Replay["remarks"]): Map<number, string[]> {
    const gathered = new Map<number, string[]>();
    for (const [after, text] of texts.toSorted(([a], [b]) => a - b)) {
      const step = Math.min(after, this.length);
      if (gathered.get(step)?.push(text)) continue;
      gathered.set(step, [text]);
      this.noteEvent(kind, step);
    }
    return gathered;
  }

  private noteEvent(kind: string, step: number): void {
    const steps = this.events.get(kind) ?? new Column();
    this.events.set(kind, steps);
    steps.push(step);
  }
}
