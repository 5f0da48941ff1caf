import { createHash, randomBytes } from "node:crypto";
import { deriveSeed } from "../core/grid/random.js";

// The seed of a batch of maps is a whole number of any length. One too long for a JavaScript number is a secret seed:
// there are too many to try, and neither its maps nor their names give it away.

const isSecret = (seed: bigint): boolean => seed > Number.MAX_SAFE_INTEGER;

export const drawSecretSeed = (): bigint => 2n ** 64n + randomBytes(8).readBigUInt64BE();

/** The seed of one map of a batch, or of anything else that must follow from the batch's. */
export function seedFor(seed: bigint, purpose: string | number): number {
  if (!isSecret(seed)) return deriveSeed(Number(seed), purpose);
  return createHash("sha256").update(`${seed}/${purpose}`).digest().readUIntBE(0, 6);
}

/** Digits that tell one batch's files from another's. */
export const batchTag = (seed: bigint): string => String(isSecret(seed) ? seedFor(seed, "tag") % 1e6 : seed);
