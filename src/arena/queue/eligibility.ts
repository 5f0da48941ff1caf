import type { World } from "../../core/contract/world.js";
import { UserError } from "../../system/user-error.js";
import type { AgentVersion } from "../agents/version.js";
import { type Answer, type WorkerAgent, workerAgentOf } from "./messages.js";

/** A worker whose machine has failed it this many times in a row is not counted on for that agent. */
const MOST_ERRORS = 3;
const LONGEST_ERROR = 1000;

/** Decides which workers may play each of a match's agents: those that have its version, and whose machines work. */
export class Eligibility {
  /** By worker and label. */
  private readonly errors = new Map<string, { readonly inARow: number; readonly last: string }>();
  private readonly told = new Set<string>();

  private readonly agents = new Map<string, WorkerAgent & { readonly version: AgentVersion }>();

  /** @param versions Those that have games to play. */
  constructor(
    versions: readonly AgentVersion[],
    worlds: readonly World[],
    private readonly tell: (message: string) => void,
  ) {
    for (const version of versions)
      this.agents.set(version.entrant.label, { ...workerAgentOf(version, worlds), version });
  }

  fingerprintOf(label: string): string | undefined {
    return this.agents.get(label)?.fingerprint;
  }

  /** A worker may run an agent by a command of its own. But another version's games would falsify the table. */
  accepts({ label, form, fingerprint, files, sandbox }: WorkerAgent): boolean {
    const own = this.agents.get(label);
    if (!own) return false;
    if (own.sandbox && !sandbox) {
      this.tellOnce(`A worker was started without --sandbox, and gets no games of ${label}.`);
      return false;
    }
    if (own.fingerprint === fingerprint) return true;
    if (own.form !== form) {
      own.version.inputs = undefined;
      this.tellOnce(
        `A worker runs ${label} by another command than this match does, so their files cannot be compared. Its games count.`,
      );
      return true;
    }
    const names = files && own.files ? Object.keys({ ...own.files, ...files }) : [];
    const differing = names
      .map((name) => (own.files?.[name] === files?.[name] ? "" : name.replace(/^\d+\//, "")))
      .find(Boolean);
    const where = differing ? ` The copies differ in ${differing}.` : "";
    const step = own.version.entrant.kind === "built-in" ? "Install this fogwalk there" : "Copy its folder there";
    this.tellOnce(
      `A worker has another version of ${label}, and gets none of its games.${where} ${step}, and restart the worker.`,
    );
    return false;
  }

  /** Takes in what an answer says of its worker's machine. */
  note(label: string, answer: Answer): void {
    const key = `${answer.worker} ${label}`;
    if ("error" in answer) {
      const last = answer.error.slice(0, LONGEST_ERROR);
      this.errors.set(key, { inARow: (this.errors.get(key)?.inARow ?? 0) + 1, last });
      this.tellOnce(`A worker gave back a game of ${label}. ${last}`);
      return;
    }
    this.errors.delete(key);
  }

  anyCanPlay(workers: readonly string[], label: string): boolean {
    return workers.some((worker) => (this.errors.get(`${worker} ${label}`)?.inARow ?? 0) < MOST_ERRORS);
  }

  /** Throws a `UserError` with the cause if none of these workers can play the agent. */
  demandOneOf(workers: readonly string[], label: string): void {
    if (this.anyCanPlay(workers, label)) return;
    const cause = this.errors.get(`${workers[0]} ${label}`)?.last;
    throw new UserError(
      `No worker can play ${label}. ${cause}\nThose games were not recorded. Mend the worker, and run the match again.`,
    );
  }

  private tellOnce(message: string): void {
    if (!this.told.has(message)) this.tell(message);
    this.told.add(message);
  }
}
