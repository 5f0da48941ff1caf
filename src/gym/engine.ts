// A program. The Python package runs one for each environment with its copies, and one for each served policy.
import { readSync, writevSync } from "node:fs";
import { oneOf } from "../core/contract/generation.js";
import type { LearnableWorld } from "../core/contract/learning.js";
import { ProtocolError, parseFields, parseLine } from "../core/play/protocol.js";
import { decodeText, messageOf } from "../core/text/text.js";
import { UserError } from "../system/user-error.js";
import { WORLDS } from "../worlds/index.js";
import { Batch, type BatchOptions, type Snapshot } from "./batch.js";
import { Encoder, type EncodingOptions } from "./encoder.js";
import type { MapOptions } from "./maps.js";
import { picture } from "./picture.js";

// A request is four 32-bit integers (its kind, its batch, its length and a spare) and then that many bytes. A reply is
// two (its status and its length) and then its bytes. python/src/fogwalk/_engine.py is the other end. Both are in one
// wheel and on one machine, so none of this is a stored format.
const REQUEST = { step: 0, reset: 1, call: 2, see: 3, picture: 4 };
const REPLY = { ok: 0, badInput: 1, error: 2 };
const HEAD = 16;
const [STDIN, STDOUT] = [0, 1];

const batches = new Map<number, Batch>();
/** A game that another referee runs, which is encoded from its protocol lines just as an environment's is. */
let served: { readonly world: LearnableWorld; readonly encoder: Encoder; played: number };

function worldNamed(name: string): LearnableWorld {
  const names = WORLDS.map((world) => world.name);
  return WORLDS[names.indexOf(oneOf("world", name, names))];
}

const batchAt = (id: number): Batch => batches.get(id) as Batch;

/** The rarer requests, whose arguments and results are JSON. */
const CALLS: Readonly<Record<string, (id: number, ...args: never[]) => unknown>> = {
  open(id, world: string, options: BatchOptions, snapshot: Snapshot<MapOptions>) {
    batches.set(id, new Batch(worldNamed(world), options, snapshot));
    return batchAt(id).encoder;
  },
  copy(id, original: number, closed: number[]) {
    for (const other of closed) batches.delete(other);
    batches.set(id, batchAt(original).copy());
  },
  snapshot: (id) => batchAt(id).snapshot(),
  expert: (id, name: string) => batchAt(id).expertActions(name),
  state: (id, index: number) => batchAt(id).episodeAt(index).state(),
  text: (id, index: number) => batchAt(id).episodeAt(index).text(),
  save: (id, index: number, path: string) => batchAt(id).episodeAt(index).saveReplay(path),
  start(_id, text: string, options: EncodingOptions) {
    const line = parseLine(text);
    const world = worldNamed(line.values.get("world") ?? "");
    const encoder = new Encoder(world, 1, options);
    encoder.begin(0, parseFields(world.spaces.briefing, line));
    served = { world, encoder, played: encoder.learning.actions.length };
    return encoder;
  },
  answer(_id, choice: number) {
    served.played = served.encoder.actionFor(0, choice);
    return served.encoder.learning.actions[served.played];
  },
};

function answer(kind: number, id: number, body: Uint8Array): Uint8Array | Promise<Uint8Array> {
  switch (kind) {
    case REQUEST.step:
      return batchAt(id).step(body);
    case REQUEST.reset: {
      // A seed for each game, and then any options.
      const seeds = new Float64Array(body.buffer, body.byteOffset, batchAt(id).encoder.steps.length);
      const maps = body.length > seeds.byteLength ? JSON.parse(decodeText(body.subarray(seeds.byteLength))) : undefined;
      return batchAt(id).reset(seeds, maps);
    }
    case REQUEST.see: {
      const { world, encoder, played } = served;
      encoder.observe(0, parseFields(world.spaces.observation, parseLine(decodeText(body))), played);
      return encoder.finish();
    }
    case REQUEST.picture:
      return picture(
        batchAt(id)
          .episodeAt(Number(decodeText(body)))
          .scene(),
      );
    default: {
      const [method, ...args] = JSON.parse(decodeText(body)) as [string, ...never[]];
      return Buffer.from(JSON.stringify(CALLS[method](id, ...args) ?? null));
    }
  }
}

const replyHead = new Int32Array(2);

function reply(status: number, body: Uint8Array): void {
  replyHead[0] = status;
  replyHead[1] = body.length;
  writevSync(STDOUT, [replyHead, body]);
}

/** Answers requests until the input ends. The reads block, which is several times as fast as a stream. */
async function main(): Promise<void> {
  let buffer = new Uint8Array(65_536);
  let head = new Int32Array(buffer.buffer, 0, 3);
  // The other end awaits each reply, so a read never takes in part of the next request.
  for (let filled = 0; ; ) {
    const count = readSync(STDIN, buffer, filled, buffer.length - filled, null);
    if (count === 0) return;
    filled += count;
    if (filled < HEAD) continue;
    const end = HEAD + head[2];
    if (end > buffer.length) {
      const larger = new Uint8Array(end);
      larger.set(buffer);
      [buffer, head] = [larger, new Int32Array(larger.buffer, 0, 3)];
    }
    if (filled < end) continue;
    filled = 0;
    try {
      const body = answer(head[0], head[1], buffer.subarray(HEAD, end));
      reply(REPLY.ok, body instanceof Promise ? await body : body);
    } catch (error) {
      const badInput = [RangeError, UserError, ProtocolError].some((kind) => error instanceof kind);
      reply(badInput ? REPLY.badInput : REPLY.error, Buffer.from(messageOf(error)));
    }
  }
}

void main();
