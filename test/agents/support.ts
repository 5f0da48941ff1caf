// Import this first: it lets the source find the built programs.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { quote } from "shlex";
import { afterAll, vi } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { playEntrant } from "../../src/arena/agents/play.js";
import { Referee } from "../../src/core/play/referee.js";
import { WORLDS } from "../../src/worlds/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { scratch } from "../support/cli.js";
import { drawnHouse } from "../support/maps.js";

vi.mock("../../src/system/installation.js", () => ({
  packagePath: (...parts) => join(import.meta.dirname, "..", "..", ...parts),
}));

/** A folder for the whole of a test file. It holds the cache too. */
export const HOME = mkdtempSync(join(tmpdir(), "fogwalk-test-"));
process.env.FOGWALK_CACHE = join(HOME, "cache");
afterAll(() => rmSync(HOME, { recursive: true, force: true }));

export const WINDOWS = process.platform === "win32";

/** So long that only a limit which a test lowers is ever reached. */
export const PATIENT = { startup: 100, step: 100, game: 100, memory: 1024 };

export const HOUSE_ROWS = ["WWWWW", "WD 3W", "WWWWW"];
export const HOUSE = drawnHouse(HOUSE_ROWS);
export const FAILED_SCORE = 2 * 100 + 300 * 3 + 2000;

export const shell = (script) => `sh -c ${quote(script)}`;

/** A folder with these files, in folders of their own. Those that start with #! are executable. */
export function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}

export async function playSpec(spec, { world = vacuum, map = HOUSE, seed = 1, rules, sandbox, ...limits } = {}) {
  const [entrant] = await resolveEntrants([spec], WORLDS, { sandbox });
  const referee = new Referee(world, map, { seed, rules, record: entrant.label });
  await playEntrant(entrant, referee, { ...PATIENT, ...limits });
  return referee.result();
}

/** A zombie, which only waits for the system to reap it, is not alive. */
export function isAlive(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}
