import type { LearnableWorld } from "../core/contract/learning.js";
import { type Line, parseFields, parseLine } from "../core/play/protocol.js";
import type { EncodingOptions } from "./batch.js";
import { Encoder } from "./encoder.js";
import { RecordLayout, Records } from "./record-layout.js";

/** A game that another referee runs, encoded from its protocol lines just as an environment's is. */
export class ServedGame {
  readonly records: Records;
  private readonly encoder: Encoder;
  private action: string | undefined;

  constructor(
    private readonly world: LearnableWorld,
    start: Line,
    { memory, waste }: EncodingOptions,
  ) {
    this.records = new Records(new RecordLayout(world, memory), 1);
    this.encoder = new Encoder(this.records, 0, waste);
    this.encoder.begin(parseFields(world.spaces.briefing, start));
  }

  see(line: string): void {
    this.encoder.observe(parseFields(this.world.spaces.observation, parseLine(line)), this.action);
  }

  answer(choice: number): string {
    this.action = this.encoder.actionFor(choice);
    return this.action;
  }
}
