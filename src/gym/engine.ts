// A program. The Python package runs one for each environment, vector of environments or served policy.

import { oneOf } from "../core/contract/generation.js";
import type { LearnableWorld } from "../core/contract/learning.js";
import { ProtocolError, parseLine } from "../core/play/protocol.js";
import { decodeText, messageOf } from "../core/text/text.js";
import { UserError } from "../system/user-error.js";
import { WORLDS } from "../worlds/index.js";
import { Batch, type BatchOptions, type EncodingOptions } from "./batch.js";
import { type Frame, REPLY, REQUEST, readFrames, writeFrame } from "./frames.js";
import type { Records } from "./record-layout.js";
import { ServedGame } from "./served-game.js";

let batch: Batch;
let served: ServedGame;

function worldNamed(name: string): LearnableWorld {
  const names = WORLDS.map((world) => world.name);
  return WORLDS[names.indexOf(oneOf("world", name, names))];
}

function describe({ layout: { columns, bytes, learning } }: Records): object {
  const { actions, outcomes, layers } = learning;
  return { columns, bytes, actions, outcomes: ["failed", ...outcomes], layers: Object.keys(layers) };
}

/** The rarer requests, whose arguments and results are JSON. */
const CALLS: Readonly<Record<string, (...args: never[]) => unknown>> = {
  open(world: string, options: BatchOptions) {
    batch = new Batch(worldNamed(world), options);
    return describe(batch.records);
  },
  expert: (name: string) => batch.expertActions(name),
  state: (index: number) => batch.viewerOf(index).state(),
  render: (index: number) => batch.viewerOf(index).render(),
  save: (index: number, path: string) => batch.viewerOf(index).saveReplay(path),
  start(text: string, options: EncodingOptions) {
    const line = parseLine(text);
    served = new ServedGame(worldNamed(line.values.get("world") ?? ""), line, options);
    return describe(served.records);
  },
  answer: (choice: number) => served.answer(choice),
};

function answer({ kind, body }: Frame): Uint8Array {
  switch (kind) {
    case REQUEST.step:
      batch.step(body);
      return batch.records.bytes;
    case REQUEST.reset:
      batch.reset(new Float64Array(body.buffer, body.byteOffset, body.length / Float64Array.BYTES_PER_ELEMENT));
      return batch.records.bytes;
    case REQUEST.see:
      served.see(decodeText(body));
      return served.records.bytes;
    default: {
      const [method, ...args] = JSON.parse(decodeText(body)) as [string, ...never[]];
      return Buffer.from(JSON.stringify(CALLS[method](...args) ?? null));
    }
  }
}

for (const frame of readFrames()) {
  try {
    writeFrame(REPLY.ok, answer(frame));
  } catch (error) {
    const badInput = [RangeError, UserError, ProtocolError].some((kind) => error instanceof kind);
    writeFrame(badInput ? REPLY.badInput : REPLY.fault, Buffer.from(messageOf(error)));
  }
}
