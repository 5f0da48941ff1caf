import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { World } from "../../core/contract/world.js";
import { checkSandbox } from "../../system/sandbox/check.js";
import type { Sandbox } from "../../system/sandbox/mounts.js";
import { attempt } from "../../system/user-error.js";
import { compileAgent } from "./cpp.js";
import { fileDigest, fingerprintOf } from "./fingerprint.js";
import { linkedLibraries } from "./linked-libraries.js";
import { bundleModule } from "./module.js";
import { hostsFor } from "./plugin.js";
import type { Runnable } from "./runnable.js";
import { type AgentSpec, readSpecs } from "./spec.js";

/** An agent that is ready to play, as plain data. Its paths hold on this machine only. */
export type Entrant = Runnable & {
  /** Any text: an unlabelled command is called by its whole line. */
  readonly label: string;
  /** Present where it is to play in one. */
  readonly sandbox?: Sandbox;
};

export interface EntrantOptions {
  /** Whether to build and play outside agents in the sandbox. */
  readonly sandbox?: boolean;
  /** What the sandbox must hide even inside an agent's folder, such as the maps and the results. */
  readonly hide?: readonly string[];
  /** Whether to compile for a debugger. */
  readonly debug?: boolean;
}

/** Makes agents of the values of `--agent`. Throws a `UserError` for a fault that is not the agent's own. */
export async function resolveEntrants(
  values: readonly string[],
  worlds: readonly World[],
  options: EntrantOptions = {},
): Promise<Entrant[]> {
  const specs = readSpecs(values, [...new Set(worlds.flatMap((world) => Object.keys(world.agents)))]);
  const sandboxes = options.sandbox ? await confine(specs, worlds, options.hide) : [];
  const entrants: Entrant[] = [];
  for (const [index, spec] of specs.entries()) {
    const sandbox = sandboxes.at(index);
    const runnable = await build(spec, worlds, sandbox, options.debug);
    entrants.push({ label: spec.label, ...runnable, ...(sandbox && { sandbox }) });
  }
  return entrants;
}

async function confine(specs: AgentSpec[], worlds: readonly World[], hide: readonly string[] = []): Promise<Sandbox[]> {
  await checkSandbox();
  // It loads the formats of a match, which a single game does not otherwise need.
  const { sandboxesFor, withoutFogwalkFiles } = await import("./confinement.js");
  return sandboxesFor(specs, hide).map((sandbox) => withoutFogwalkFiles(sandbox, worlds));
}

async function build(spec: AgentSpec, worlds: readonly World[], sandbox?: Sandbox, debug?: boolean): Promise<Runnable> {
  switch (spec.kind) {
    case "built-in":
      return { kind: spec.kind, name: spec.name, fingerprint: fingerprintOf("built-in", spec.name) };
    case "command":
      return { kind: spec.kind, words: spec.words, fingerprint: fingerprintOf("command", spec.words) };
    case "module":
      return bundleModule(spec.path, sandbox);
    case "c++":
      return compileAgent(spec.path, sandbox, debug);
    case "plug-in": {
      attempt(`read ${spec.path}`, () => statSync(spec.path));
      const fingerprint = fingerprintOf(
        "plug-in",
        ...[spec.path, ...linkedLibraries(spec.path)].map((path) => fileDigest(path)),
      );
      return { kind: spec.kind, library: resolve(spec.path), hosts: await hostsFor(worlds), fingerprint };
    }
  }
}
