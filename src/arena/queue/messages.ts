import * as z from "zod/mini";
import { MAX_JOBS, MAX_REPLAY_BYTES } from "../../core/limits.js";
import { rulesSchema } from "../../core/play/replay-reader.js";
import { MATCH_VERSION } from "../../core/results/match.js";
import type { Entrant } from "../agents/entrant.js";
import { fingerprintOf } from "../agents/fingerprint.js";

// What passes through Redis. Each side checks all that it reads.

/** Every key starts with this, so that versions which would not understand each other never meet. */
export const PREFIX = `fogwalk-${MATCH_VERSION}`;

/** Seconds beyond this would overflow a timer. */
const seconds = z.number().check(z.positive(), z.maximum(2_000_000));
const text = z.string().check(z.maxLength(MAX_REPLAY_BYTES));

export const jobSchema = z.object({
  world: z.string(),
  map: text,
  agent: z.string(),
  seed: z.int(),
  agentSeed: z.int(),
  rules: z.optional(rulesSchema),
  limits: z.object({ startup: seconds, step: seconds, game: seconds, memory: z.int().check(z.positive()) }),
});

export const answerSchema = z.object({ replay: text });
export type Answer = z.infer<typeof answerSchema>;

/** What a worker says of one of its agents. */
const workerAgentSchema = z.object({ label: z.string(), form: z.string(), fingerprint: z.string() });
export type WorkerAgent = z.infer<typeof workerAgentSchema>;

/** Its `form` tells how an agent is run, whatever its files hold. Two that differ only in fingerprint are two versions. */
export function workerAgentOf(entrant: Entrant): WorkerAgent {
  const form = entrant.kind === "command" ? entrant.words : entrant.kind === "built-in" ? entrant.name : null;
  return { label: entrant.label, form: fingerprintOf(form), fingerprint: entrant.fingerprint };
}

/** What a worker says of itself. */
export const heartbeatSchema = z.object({
  agents: z.array(workerAgentSchema),
  jobs: z.int().check(z.minimum(1), z.maximum(MAX_JOBS)),
});
export type Heartbeat = z.infer<typeof heartbeatSchema>;

/** Workers with the same agents share a queue, so that none takes a game which it cannot play. */
export const queueOf = (agents: readonly WorkerAgent[]): string =>
  fingerprintOf(agents.map(({ label, fingerprint }) => `${fingerprint} ${label}`).sort());
