import { runToEnd } from "../run-to-end.js";
import { MachineError } from "../user-error.js";
import { SANDBOX_CURE } from "./status.js";

let checked: Promise<void> | undefined;

/** Throws a `MachineError`, with the cure, unless a program can run in the sandbox and start another. */
export function checkSandbox(): Promise<void> {
  checked ??= runToEnd(["/bin/sh", "-c", "(:) && :"], { seconds: 60, cwd: "/", sandbox: {} }).then(
    ({ status, stderr }) => {
      if (status !== 0)
        throw new MachineError(`The sandbox cannot run a program: ${String(stderr).trim()}.`, SANDBOX_CURE);
    },
  );
  return checked;
}
