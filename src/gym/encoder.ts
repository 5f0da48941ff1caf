import type { Tracker } from "../core/contract/learning.js";
import { SpatialMemory } from "../core/grid/spatial-memory.js";
import { flagsWord } from "./field-writer.js";
import { BYTES, type Records } from "./record-layout.js";

/** Turns what one agent is told into numbers. An environment and `serve` share it, so a policy meets the same in both. */
export class Encoder {
  /** The record's place in the buffer, in bytes. */
  readonly start: number;
  private readonly firstWord: number;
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
    this.firstWord = this.start / BYTES.int32;
  }

  begin(briefing: unknown): void {
    const { learning, side } = this.records.layout;
    this.memory = side > 0 ? new SpatialMemory(Object.values(learning.layers)) : undefined;
    this.tracker = learning.track(briefing, this.memory);
    this.steps = 0;
    this.records.layout.writeBriefing(briefing, this.records.words, this.firstWord);
  }

  /** @param action The one that led to this observation. */
  observe(observation: unknown, action?: string): void {
    const { layout, bytes, words } = this.records;
    const { offsets, maskWords } = layout;
    layout.writeObservation(observation, words, this.firstWord);
    this.mask = this.tracker.observe(observation, action);
    const maskWord = (this.start + offsets.mask) / BYTES.int32;
    for (let word = 0; word < maskWords; word++) words[maskWord + word] = flagsWord(this.mask >> (4 * word));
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
}
