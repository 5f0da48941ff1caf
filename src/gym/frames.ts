import { readSync, writevSync } from "node:fs";

// A frame is two 32-bit integers, its kind and its length, and then that many bytes. python/src/fogwalk/_engine.py
// is the other end. Both are in one wheel and on one machine, so none of this is a stored format.

export const REQUEST = { step: 0, reset: 1, call: 2, see: 3 } as const;
export const REPLY = { ok: 0, badInput: 1, fault: 2 } as const;

const HEAD = 8;
const [STDIN, STDOUT] = [0, 1];

export interface Frame {
  readonly kind: number;
  /** Good until the next frame is read. */
  readonly body: Uint8Array;
}

/** The frames on standard input, until it ends. The reads block, which is several times as fast as a stream. */
export function* readFrames(): Generator<Frame> {
  let buffer = new Uint8Array(65_536);
  let head = new Int32Array(buffer.buffer, 0, 2);
  // The other end awaits each reply, so a read never takes in part of the next frame.
  for (let filled = 0; ; ) {
    const count = readSync(STDIN, buffer, filled, buffer.length - filled, null);
    if (count === 0) return;
    filled += count;
    if (filled < HEAD) continue;
    const end = HEAD + head[1];
    if (end > buffer.length) {
      const larger = new Uint8Array(end);
      larger.set(buffer);
      [buffer, head] = [larger, new Int32Array(larger.buffer, 0, 2)];
    }
    if (filled < end) continue;
    yield { kind: head[0], body: buffer.subarray(HEAD, end) };
    filled = 0;
  }
}

const replyHead = new Int32Array(2);

export function writeFrame(kind: number, body: Uint8Array): void {
  replyHead[0] = kind;
  replyHead[1] = body.length;
  writevSync(STDOUT, [replyHead, body]);
}
