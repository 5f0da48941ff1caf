import { existsSync, readFileSync } from "node:fs";
import { listed, quoted } from "../../core/text.js";
import type { World } from "../../core/world.js";
import { packagePath } from "../../system/installation.js";
import { runToEnd } from "../../system/run-to-end.js";
import { CannotStart } from "../../system/supervisor.js";
import { UserError } from "../../system/user-error.js";
import { cached } from "./cache.js";
import { fingerprintOf } from "./fingerprint.js";

/** `-rdynamic` lets a plug-in find the registration functions that the host defines. */
const FLAGS = ["-std=c++17", "-O1", "-rdynamic", "-pthread", "-ldl"];
const COMPILE_SECONDS = 300;

export const isPlugin = (path: string): boolean => path.endsWith(".so");

const sourceOf = (world: World): string => packagePath("hosts", `${world.name}.cpp`);

/** The programs that load plug-ins, by world, compiled on first use. */
export async function hostsFor(worlds: readonly World[]): Promise<Record<string, string>> {
  if (process.platform === "win32") throw new UserError("Course plug-ins (.so) do not load on Windows. Use WSL.");
  const hosted = worlds.filter((world) => existsSync(sourceOf(world)));
  if (hosted.length === 0) {
    throw new UserError(
      `Course plug-ins (.so) cannot play ${listed(
        worlds.map(({ name }) => name),
        "or",
      )}.`,
    );
  }
  return Object.fromEntries(await Promise.all(hosted.map(async (world) => [world.name, await hostFor(world)])));
}

function hostFor(world: World): Promise<string> {
  const compiler = process.env.CXX || "c++";
  const texts = [sourceOf(world), packagePath("hosts", "host.h")].map((path) => readFileSync(path, "utf8"));
  const name = `${world.name}-host-${fingerprintOf(texts, compiler, FLAGS, process.platform, process.arch)}`;
  return cached(name, (draft) => compile(compiler, sourceOf(world), draft));
}

async function compile(compiler: string, source: string, target: string): Promise<void> {
  try {
    const { status, stderr } = await runToEnd([compiler, source, "-o", target, ...FLAGS], { seconds: COMPILE_SECONDS });
    if (status !== 0) throw new UserError(`${compiler} could not compile ${source}:\n${String(stderr).trimEnd()}`);
  } catch (error) {
    if (!(error instanceof CannotStart)) throw error;
    throw new UserError(
      `Course plug-ins need a C++ compiler, and ${quoted(compiler)} cannot be started: ${error.message}. ` +
        "Install g++ or clang++, or set CXX to a compiler's path.",
    );
  }
}
