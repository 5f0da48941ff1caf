import * as z from "zod/mini";
import { MAX_JOBS, MAX_REPLAY_BYTES } from "../../core/limits.js";
import { rulesSchema } from "../../core/play/replay-reader.js";
import { fingerprintOf } from "../agents/fingerprint.js";
import type { AgentVersion } from "../match/agent-version.js";

// What passes through Redis. Each side checks all that it reads.

/** Every key starts with this, so that versions which would not understand each other never meet. */
export const PREFIX = "fogwalk-2";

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
  sandbox: z.optional(z.boolean()),
  log: z.optional(z.boolean()),
  limits: z.object({ startup: seconds, step: seconds, game: seconds, memory: z.int().check(z.positive()) }),
});

const playedSchema = z.object({
  replay: text,
  /** A file of the agent's, not of its code, that has changed since the worker started. */
  changedFile: z.optional(z.string()),
  worker: z.optional(z.string()),
});
/** The worker could not play the game, for a cause that lies with its own machine. */
const faultSchema = z.object({ fault: z.string(), worker: z.string() });

export const answerSchema = z.union([playedSchema, faultSchema]);
export type Answer = z.infer<typeof answerSchema>;

/** What a worker says of one of its agents. */
const workerAgentSchema = z.object({
  label: z.string(),
  form: z.string(),
  fingerprint: z.string(),
  files: z.optional(z.record(z.string(), z.string())),
  sandbox: z.optional(z.boolean()),
});
export type WorkerAgent = z.infer<typeof workerAgentSchema>;

/** The digests of an agent's files only serve to name one that differs, so a heartbeat carries no more than this. */
const MOST_FILES_SENT = 200;

/** Its `form` tells how an agent is run, whatever its files hold. Two that differ only in fingerprint are two versions. */
export function workerAgentOf({ entrant, fingerprint, files }: AgentVersion): WorkerAgent {
  const form = entrant.kind === "command" ? entrant.words : entrant.kind === "built-in" ? entrant.name : null;
  const few = Object.keys(files).length <= MOST_FILES_SENT;
  const sandbox = entrant.kind !== "built-in" && entrant.sandbox !== undefined;
  return { label: entrant.label, form: fingerprintOf(form), fingerprint, files: few ? files : undefined, sandbox };
}

/** What a worker says of itself. */
export const heartbeatSchema = z.object({
  agents: z.array(workerAgentSchema),
  jobs: z.int().check(z.minimum(1), z.maximum(MAX_JOBS)),
});
export type Heartbeat = z.infer<typeof heartbeatSchema>;

/** Workers with the same agents share a queue, so that none takes a game which it cannot play. */
export const queueOf = (agents: readonly WorkerAgent[]): string =>
  fingerprintOf(agents.map(({ label, fingerprint, sandbox }) => `${fingerprint}${sandbox ? "+" : ""} ${label}`).sort());
