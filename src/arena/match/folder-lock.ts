import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeExit } from "../../system/exit.js";
import { attempt, UserError } from "../../system/user-error.js";

// A lock is an empty file, named for a local socket on which its holder listens. The system closes the socket however
// the holder dies, whereas a process id may be given out again, and a time-out would hold up the next run.

export const isLock = (name: string): boolean => /^\.fogwalk-lock-[0-9a-f]{16}$/.test(name);

function socketOf(lock: string): string {
  if (process.platform === "linux") return `\0${lock}`;
  return join(process.platform === "win32" ? "\\\\.\\pipe" : tmpdir(), lock);
}

async function isHeld(lock: string): Promise<boolean> {
  const socket = connect(socketOf(lock));
  return once(socket, "connect")
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}

/** Keeps this machine's other runs out of the folder. Returns what lets them in again. */
export async function lockFolder(folder: string, holder = "match"): Promise<() => void> {
  const own = `.fogwalk-lock-${randomBytes(8).toString("hex")}`;
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(socketOf(own)), "listening");
  attempt(`write in ${folder}`, () => writeFileSync(join(folder, own), ""));
  const unlock = (): void => {
    rmSync(join(folder, own), { force: true });
    server.close();
    callOff();
  };
  const callOff = beforeExit(unlock);

  // Each looks only once its own lock shows, so of two that start together, at least one sees the other.
  for (const other of readdirSync(folder).filter((name) => isLock(name) && name !== own)) {
    if (await isHeld(other)) {
      unlock();
      throw new UserError(`Another ${holder} is running in ${folder}. Wait for it to end, or choose another folder.`);
    }
    rmSync(join(folder, other), { force: true });
  }
  return unlock;
}
