import type { Tracker } from "../core/contract/learning.js";
import { SpatialMemory } from "../core/grid/spatial-memory.js";
import { BYTES, type FieldWriter, INT32_MAX, type Records } from "./record-layout.js";

/** Turns what one agent is told into numbers. An environment and `serve` share it, so a policy meets the same in both. */
export class Encoder {
  /** The record's place in the buffer, in bytes. */
  readonly start: number;
  private tracker: Tracker<unknown, string> = { observe: () => 0 };
  private memory: SpatialMemory | undefined = undefined;
  private mask = 0;
  private steps = 0;

  /** @param waste Whether an action that the mask rules out only wastes the step. */
  constructor(
    private readonly records: Records,
    index: number,
    private readonly waste: boolean,
  ) {
    this.start = index * records.layout.bytes;
  }

  begin(briefing: unknown): void {
    const { learning, side } = this.records.layout;
    this.memory = side > 0 ? new SpatialMemory(Object.values(learning.layers)) : undefined;
    this.tracker = learning.track(briefing, this.memory);
    this.steps = 0;
    this.writeFields(this.records.layout.briefing, briefing);
  }

  /** @param action The one that led to this observation. */
  observe(observation: unknown, action?: string): void {
    const { layout, bytes, words } = this.records;
    const { offsets, learning } = layout;
    this.writeFields(layout.observation, observation);
    const mask = this.tracker.observe(observation, action);
    if (mask !== this.mask) {
      for (let bit = 0; bit < learning.actions.length; bit++)
        bytes[this.start + offsets.mask + bit] = (mask >> bit) & 1;
      this.mask = mask;
    }
    if (!this.memory) return;
    words[(this.start + offsets.steps) / BYTES.int32] = this.steps++;
    this.memory.view(layout.side, bytes, this.start + offsets.memory);
  }

  /** The action to play for a policy's choice. */
  actionFor(choice: number): string {
    const { learning } = this.records.layout;
    const action = learning.actions[choice];
    return this.waste && ((this.mask >> choice) & 1) === 0 ? learning.substitute(action) : action;
  }

  private writeFields(writers: readonly FieldWriter[], values: unknown): void {
    const { words } = this.records;
    const first = this.start / BYTES.int32;
    for (const { field, word, codes } of writers) {
      const value = (values as Record<string, unknown>)[field];
      words[first + word] = codes ? (codes.get(value) as number) : Math.min(Number(value), INT32_MAX);
    }
  }
}
