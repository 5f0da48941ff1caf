import { hashOf } from "../../system/hash.js";
import { packagePath } from "../../system/installation.js";
import { hashOfShown, hashOfShownFile } from "../../system/sandbox/shown.js";
import type { Entrant } from "./entrant.js";
import { namedFiles } from "./folder.js";

const contentOf = (path: string): string => hashOfShownFile({ path, isLink: false });

/** The share of a match's time that may go on looking at one agent's folder. */
const LOOKING_SHARE = 0.02;

/** An agent as it was when it entered a match or a worker. */
export class AgentVersion {
  /** Of its command and the files that this names. It is the same on every machine, but shows only some changes. */
  readonly fingerprint: string;
  /** Of all that can decide its games. That is known only of a built-in or sandboxed agent, and while none of it changes. */
  inputs: string | undefined;
  private readonly named: ReadonlyMap<string, string>;
  private nextLook = 0;

  constructor(readonly entrant: Entrant) {
    this.named = new Map(namedFiles(entrant.spec).map((path) => [path, contentOf(path)]));
    const library = entrant.kind === "built-in" && contentOf(packagePath("dist", "index.js"));
    this.fingerprint = hashOf([entrant.fingerprint, [...this.named.values()], library]);
    this.inputs = library ? this.fingerprint : this.inputsNow();
  }

  /** A file that its command names, and that has changed since. */
  changedFile(): string | undefined {
    return [...this.named].find(([path, content]) => contentOf(path) !== content)?.[0];
  }

  /** Forgets `inputs` if they have changed. Unless it is told to be thorough, it looks at a large folder only now and then. */
  checkInputs(thorough = false): void {
    const start = performance.now();
    if (!this.inputs || this.entrant.kind === "built-in" || (!thorough && start < this.nextLook)) return;
    if (this.inputsNow() !== this.inputs) this.inputs = undefined;
    this.nextLook = start + (performance.now() - start) / LOOKING_SHARE;
  }

  private inputsNow(): string | undefined {
    const { sandbox, label: _, spec: __, ...built } = this.entrant;
    const shown = sandbox && hashOfShown(built.kind === "command" ? built.words : [process.execPath], sandbox);
    // The library holds the worlds' rules too.
    const ours = ["index.js", "module-host.cjs"].map((name) => contentOf(packagePath("dist", name)));
    return shown && hashOf([built, shown, ours]);
  }
}
