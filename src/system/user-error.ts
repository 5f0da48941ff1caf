import { getSystemErrorMap } from "node:util";
import { messageOf } from "../core/text/text.js";

/** An error that the user can mend. It is shown as its message alone, with exit status 1. */
export class UserError extends Error {}

/** An error of the machine, such as a full disk. It stops the run, and is never stored as anyone's result. */
export class MachineError extends UserError {
  constructor(
    readonly reason: string,
    readonly advice: string,
  ) {
    super(`${reason} ${advice}`);
  }
}

/** A command that could not be started, through no error of the machine. The message is the system's reason. */
export class CannotStart extends Error {}

/** What to do about each of the system's errors that lies with the machine. */
export const ADVICE = {
  EMFILE: "Raise the limit on open files (ulimit -n), or lower --jobs.",
  ENFILE: "Close other programs, or lower --jobs.",
  EAGAIN: "Raise the limit on processes (ulimit -u), or lower --jobs.",
  ENOMEM: "Free some memory, or lower --jobs.",
  ENOSPC: "Free some space on that disk.",
  EDQUOT: "Free some space on that disk.",
  EROFS: "Choose a place that can be written to.",
  EIO: "Check the disk.",
} as const;

/** "Cannot <what>: <cause>. <advice>", if the system's error lies with the machine. */
export function machineErrorOf(what: string, error: unknown): MachineError | undefined {
  if (error instanceof MachineError) return error;
  const [, advice] = Object.entries(ADVICE).find(([code]) => code === (error as NodeJS.ErrnoException)?.code) ?? [];
  return advice && new MachineError(`Cannot ${what}: ${causeOf(error)}.`, advice);
}

/** The system's words for why a call failed, such as "no space left on device". */
export function causeOf(error: unknown): string {
  if ((error as NodeJS.ErrnoException).code === "EISDIR") return "it is a folder";
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** Runs the action, and turns its failure into "Cannot <what>: <cause>." */
export function attempt<Value>(what: string, action: () => Value): Value {
  try {
    return action();
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw machineErrorOf(what, error) ?? new UserError(`Cannot ${what}: ${causeOf(error)}.`);
  }
}

/** Runs engine code that throws a `RangeError` on settings that cannot work, which are the user's to change. */
export function withUserSettings<Value>(action: () => Value): Value {
  try {
    return action();
  } catch (error) {
    throw error instanceof RangeError ? new UserError(error.message) : error;
  }
}
