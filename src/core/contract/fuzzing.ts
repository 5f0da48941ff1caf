import type { Random } from "../grid/random.js";
import type { World, WorldTypes } from "./world.js";

/** Something that an agent did wrong. */
export interface Fault {
  /** A short name, fit for a file's, such as `dead` or `dirt-left`. */
  readonly kind: string;
  readonly message: string;
}

/** What property-based testing of an agent needs from a world. */
export interface Fuzzing<Map, Played> {
  /** A valid map with sides of about `size` or less, as odd as the rules allow. */
  arbitrary(rng: Random, size: number): Map;
  /** Endless tiny maps under one value after another of the limits that an agent is told, where off-by-one faults live. */
  sweep?(rng: Random): Iterable<Map>;
  /**
   * Maps that are simpler than this one, the boldest cuts first. Each must be strictly simpler, so that shrinking ends.
   * They need not be valid: the caller prints and parses each.
   */
  shrink(map: Map): Iterable<Map>;
  /** What went wrong in a game that is over, though the agent broke no rule. */
  faultOf(game: Played): Fault | undefined;
}

export interface FuzzableWorld<T extends WorldTypes = WorldTypes> extends World<T> {
  /** Without it, `hunt` finds only failures, and shrinks nothing. */
  readonly fuzzing?: Fuzzing<T["map"], T["game"]>;
}

/** Whole numbers from `least` to just under `value`, each halving the distance that the last one left. */
export function* shrinkInteger(value: number, least = 0): Generator<number> {
  for (let cut = value - least; cut > 0; cut = Math.floor(cut / 2)) yield value - cut;
}

/** A layer with all of its marks cleared, then each half of them, each quarter, and so on down to each alone. */
export function* shrinkLayer(layer: Uint8Array): Generator<Uint8Array> {
  const marked = [...layer.keys()].filter((cell) => layer[cell] > 0);
  for (let count = marked.length; count > 0; count = Math.floor(count / 2)) {
    for (let from = 0; from < marked.length; from += count) {
      const cleared = layer.slice();
      for (const cell of marked.slice(from, from + count)) cleared[cell] = 0;
      yield cleared;
    }
  }
}
