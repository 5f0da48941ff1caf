import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { World } from "../../core/contract/world.js";
import { hashOf } from "../../system/hash.js";
import { checkSandbox } from "../../system/run-to-end.js";
import type { Sandbox } from "../../system/sandbox/mounts.js";
import { attempt, MachineError } from "../../system/user-error.js";
import { compileAgent, hostsFor } from "./compiler.js";
import { sandboxesFor } from "./folder.js";
import { bundleModule } from "./module.js";
import { type AgentSpec, type Runnable, readSpecs } from "./spec.js";

/** An agent that is ready to play, as plain data. Its paths hold on this machine only. */
export type Entrant = Runnable & {
  /** Any text: an unlabelled command is called by its whole line. */
  readonly label: string;
  readonly spec: AgentSpec;
  /** Present where it is to play in one. */
  readonly sandbox?: Sandbox;
};

export interface EntrantOptions {
  /** Whether to build and play outside agents in the sandbox. By default only a folder of plug-ins does. */
  readonly sandbox?: boolean;
  /** What the sandbox must hide even inside an agent's folder, such as the maps and the results. */
  readonly hide?: readonly string[];
  /** Whether to compile for a debugger. */
  readonly debug?: boolean;
}

/** Makes agents of the values of `--agent`. Throws a `UserError` for what is not the agent's own doing. */
export async function resolveEntrants(
  values: readonly string[],
  worlds: readonly World[],
  { sandbox: asked, hide = [], debug = false }: EntrantOptions = {},
): Promise<Entrant[]> {
  const specs = readSpecs(values, [...new Set(worlds.flatMap((world) => Object.keys(world.agents)))]);
  const confined = specs.filter((spec) => spec.kind !== "built-in" && (asked ?? (spec.fromFolder && !debug)));
  if (asked || confined.length > 0) {
    await checkSandbox().catch((error: unknown) => {
      if (asked || !(error instanceof MachineError)) throw error;
      const choice = "A folder of plug-ins uses the sandbox. If you trust them all, add --no-sandbox.";
      throw new MachineError(error.reason, `${error.advice} ${choice}`);
    });
  }
  const sandboxes = sandboxesFor(confined, worlds, hide);
  const entrants: Entrant[] = [];
  for (const spec of specs) {
    const sandbox: Sandbox | undefined = sandboxes[confined.indexOf(spec)];
    entrants.push({ label: spec.label, spec, ...(await build(spec, worlds, sandbox, debug)), sandbox });
  }
  return entrants;
}

async function build(spec: AgentSpec, worlds: readonly World[], sandbox?: Sandbox, debug?: boolean): Promise<Runnable> {
  if (spec.kind === "built-in") return { kind: spec.kind, name: spec.name, fingerprint: hashOf([spec.name]) };
  if (spec.kind === "command") return { kind: spec.kind, words: spec.words, fingerprint: hashOf(spec.words) };
  attempt(`read ${spec.path}`, () => statSync(spec.path));
  if (spec.kind === "module") return bundleModule(spec.path, sandbox);
  if (spec.kind === "c++") return compileAgent(spec.path, sandbox, debug);
  return { kind: spec.kind, library: resolve(spec.path), hosts: await hostsFor(worlds), fingerprint: spec.kind };
}
