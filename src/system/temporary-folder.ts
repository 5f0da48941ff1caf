import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clear, clearAtExit } from "./leftovers.js";
import { attempt } from "./user-error.js";

/** Lends a fresh folder, which is removed afterwards, even after `kill -9`. */
export async function withTemporaryFolder<Value>(use: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = attempt(`make a folder in ${tmpdir()}`, () => realpathSync(mkdtempSync(join(tmpdir(), "fogwalk-"))));
  const callOff = clearAtExit({ folder });
  try {
    return await use(folder);
  } finally {
    clear({ folder });
    callOff();
  }
}
