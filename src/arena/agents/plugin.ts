import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { World } from "../../core/contract/world.js";
import { listed } from "../../core/text/text.js";
import { packagePath } from "../../system/installation.js";
import { UserError } from "../../system/user-error.js";
import { compiled } from "./compiler.js";

/** `-rdynamic` lets a plug-in find the registration functions that the host defines. */
const FLAGS = ["-O1", "-rdynamic", "-pthread", "-ldl"];

export const isPlugin = (path: string): boolean => path.endsWith(".so");

const sourceOf = (world: World): string => packagePath("hosts", `${world.name}.cpp`);

/** The programs that load plug-ins, by world, compiled on first use. */
export async function hostsFor(worlds: readonly World[]): Promise<Record<string, string>> {
  if (process.platform === "win32") throw new UserError("Course plug-ins (.so) do not load on Windows. Use WSL.");
  const hosted = worlds.filter((world) => existsSync(sourceOf(world)));
  if (hosted.length === 0) {
    const names = worlds.map(({ name }) => name);
    throw new UserError(`Course plug-ins (.so) cannot play ${listed(names, "or")}.`);
  }
  return Object.fromEntries(await Promise.all(hosted.map(async (world) => [world.name, await hostFor(world)])));
}

function hostFor(world: World): Promise<string> {
  const texts = readdirSync(packagePath("hosts")).map((name) => readFileSync(packagePath("hosts", name), "utf8"));
  return compiled(`${world.name}-host`, sourceOf(world), FLAGS, texts);
}
