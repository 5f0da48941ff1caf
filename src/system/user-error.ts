import { getSystemErrorMap } from "node:util";
import { messageOf } from "../core/text/text.js";

/** A fault that the user can mend. It is shown as its message alone, with exit status 1. */
export class UserError extends Error {}

/** The system's words for why a call failed, such as "no space left on device". */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** Runs the action, and turns its failure into "Cannot <what>: <cause>." */
export function attempt<Value>(what: string, action: () => Value): Value {
  try {
    return action();
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`Cannot ${what}: ${causeOf(error)}.`);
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
