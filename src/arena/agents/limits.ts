/** What an outside agent may use in one game. Times are seconds, less those in which it waited for a core or was stopped. */
export interface Limits {
  /** From its launch to its first answer. */
  readonly startup: number;
  /** For each later answer. */
  readonly step: number;
  /** From its first answer to its last. */
  readonly game: number;
  /** Resident MiB, with all that it starts. */
  readonly memory: number;
}

export const DEFAULT_LIMITS: Limits = { startup: 10, step: 5, game: 60, memory: 1024 };
