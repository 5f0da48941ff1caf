import type { Failure } from "../../core/contract/game.js";

/** What is run for an agent, once it has been compiled or bundled. */
export type Runnable = {
  /** Changes with its command, or with what it is built from. A match adds the files in its folders. */
  readonly fingerprint: string;
} & (
  | { readonly kind: "built-in"; readonly name: string }
  | { readonly kind: "command"; readonly words: readonly string[] }
  | { readonly kind: "module"; readonly path: string; readonly bundle: string }
  | { readonly kind: "c++"; readonly path: string; readonly program: string }
  | { readonly kind: "plug-in"; readonly library: string; readonly hosts: Readonly<Record<string, string>> }
  | { readonly kind: "broken"; readonly path: string; readonly failure: Failure }
);
