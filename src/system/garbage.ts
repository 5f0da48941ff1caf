import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const LARGE_TEXT = 2 ** 23;

/**
 * Collects garbage now if a text of this length is large. Reading, printing and sending a large map each leave dead copies of it,
 * and V8 lets hundreds of megabytes of those pile up before it collects them.
 */
export function collectGarbageIfLarge({ length }: { readonly length: number }): void {
  if (length < LARGE_TEXT) return;
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
}
