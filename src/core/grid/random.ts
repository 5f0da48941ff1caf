import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

// Stored replays depend on every draw made here: a change to this file is a change of the replay format.

function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

function hash(text: string, salt: number): number {
  let word = scramble(salt + 1);
  for (let i = 0; i < text.length; i++) word = scramble(word + text.charCodeAt(i) + 0x9e3779b9);
  return word;
}

/** A seed for one purpose, unrelated to the seeds for any other. It fits the `int` of C and Java. */
export function deriveSeed(seed: number, purpose: string | number): number {
  return hash(`${seed}/${purpose}`, 4) >>> 1;
}

/** The seeds that follow from one, as `deriveSeed` gives them but with no text to hash, for a loop that needs millions. */
export const nthSeed = (seed: number, index: number): number =>
  scramble(scramble(seed) + Math.imul(index + 1, 0x9e3779b9)) >>> 1;

interface Shuffled<Item> {
  readonly length: number;
  [index: number]: Item;
}

/** A seeded stream of random draws. */
export class Random {
  private constructor(private readonly generator: RandomGenerator) {}

  /** The seed is hashed, because a generator's first draws would otherwise follow it. */
  static from(seed: number, purpose = ""): Random {
    return new Random(xoroshiro128plusFromState([0, 1, 2, 3].map((salt) => hash(`${seed}/${purpose}`, salt))));
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    return uniformInt(this.generator, 0, count - 1);
  }

  /** A whole number from `least` to `most`, both included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  /** A number from 0 up to, but not including, 1. */
  fraction(): number {
    return (this.generator.next() >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** Shuffles in place. With `count`, only that many items are drawn, to the front. */
  shuffle<Items extends Shuffled<unknown>>(items: Items, count: number = items.length): Items {
    for (let i = 0; i < count; i++) {
      const j = i + this.below(items.length - i);
      const item = items[j];
      items[j] = items[i];
      items[i] = item;
    }
    return items;
  }

  clone(): Random {
    return new Random(this.generator.clone());
  }
}
