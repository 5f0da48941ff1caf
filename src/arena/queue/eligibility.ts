import { UserError } from "../../system/user-error.js";
import { type AgentVersion, differences } from "../match/agent-version.js";
import { type Answer, type WorkerAgent, workerAgentOf } from "./messages.js";

/** A worker whose machine has failed it this many times in a row is not counted on for that agent. */
const MOST_FAULTS = 3;
const LONGEST_FAULT = 1000;

/** Decides which workers may play each of a match's agents: those that have its version, and whose machines work. */
export class Eligibility {
  /** By worker and label. */
  private readonly faults = new Map<string, { readonly inARow: number; readonly last: string }>();
  private readonly told = new Set<string>();

  /** @param agents Those that have games to play. */
  constructor(
    private readonly agents: readonly AgentVersion[],
    private readonly tell: (message: string) => void,
  ) {}

  versionOf(label: string): AgentVersion | undefined {
    return this.agents.find(({ entrant }) => entrant.label === label);
  }

  /** A worker may run an agent by a command of its own. But another version's games would falsify the table. */
  accepts({ label, form, fingerprint, files, sandbox }: WorkerAgent): boolean {
    const own = this.versionOf(label);
    if (!own) return false;
    if (workerAgentOf(own).sandbox && !sandbox) {
      this.tellOnce("A worker was started without --sandbox, and gets only the games of built-in agents.");
      return false;
    }
    if (own.fingerprint === fingerprint) return true;
    if (workerAgentOf(own).form !== form) {
      this.tellOnce(
        `A worker runs ${label} by another command than this match does, so their files cannot be compared. Its games count.`,
      );
      return true;
    }
    const [first] = files ? differences(own.files, files) : [];
    const where = first ? ` There, ${own.pathOf(first[0])} ${first[1]}.` : "";
    const cure = own.entrant.kind === "built-in" ? "Install this fogwalk there" : "Copy its folder there";
    this.tellOnce(
      `A worker has another version of ${label}, and gets none of its games.${where} ${cure}, and restart the worker.`,
    );
    return false;
  }

  /** Takes in what an answer says of its worker's machine, and of the agent's files there. */
  note(label: string, answer: Answer): void {
    const key = `${answer.worker} ${label}`;
    if ("fault" in answer) {
      const last = answer.fault.slice(0, LONGEST_FAULT);
      this.faults.set(key, { inARow: (this.faults.get(key)?.inARow ?? 0) + 1, last });
      this.tellOnce(`A worker gave back a game of ${label}. ${last}`);
      return;
    }
    this.faults.delete(key);
    if (answer.changedFile !== undefined) this.versionOf(label)?.changes.set(answer.changedFile, "rewritten");
  }

  anyCanPlay(workers: readonly string[], label: string): boolean {
    return workers.some((worker) => (this.faults.get(`${worker} ${label}`)?.inARow ?? 0) < MOST_FAULTS);
  }

  /** Throws a `UserError` with the cause if none of these workers can play the agent. */
  demandOneOf(workers: readonly string[], label: string): void {
    if (this.anyCanPlay(workers, label)) return;
    const cause = this.faults.get(`${workers[0]} ${label}`)?.last;
    throw new UserError(
      `No worker can play ${label}. ${cause}\nThose games were not recorded. Mend the worker, and run the same command again.`,
    );
  }

  private tellOnce(message: string): void {
    if (!this.told.has(message)) this.tell(message);
    this.told.add(message);
  }
}
