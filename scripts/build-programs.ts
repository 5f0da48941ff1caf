import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { type BuildOptions, type BuildResult, build, transformSync } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8")) as { dependencies: Record<string, string> };

/** What the command starts in other processes and threads. */
const HELPERS: Record<string, string> = {
  watchdog: "src/system/watchdog.ts",
  "pool-worker": "src/arena/pool-worker.ts",
  "module-bundler": "src/arena/agents/module-bundler.ts",
  "module-host": "src/arena/agents/module-host.ts",
};

/**
 * esbuild exports through getters, which V8 does not inline: a champion's inner loops would spend most of their time
 * in them. Copying the values is safe, since no export is ever assigned again.
 */
const PLAIN_EXPORTS = "module.exports = { ...module.exports };\n";

/** The programs are CommonJS, which Node starts fastest. Only the heavy `dependencies` stay outside them. */
export async function buildPrograms(common: BuildOptions): Promise<BuildResult[]> {
  const options: BuildOptions = {
    ...common,
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    platform: "node",
    // The package "open" asks for it, and does without.
    define: { "import.meta.url": "undefined" },
    external: Object.keys(dependencies),
  };
  const helpers = await build({ ...options, entryPoints: HELPERS, format: "cjs" });
  // A command loads only its own parts. esbuild splits ES modules alone, so they become CommonJS afterwards.
  const cli = await build({
    ...options,
    entryPoints: { cli: "src/cli/main.ts" },
    format: "esm",
    splitting: true,
    chunkNames: "cli-[name]-[hash]",
    write: false,
  });
  for (const { path, text } of cli.outputFiles) {
    const { code } = transformSync(text, { format: "cjs", supported: { "dynamic-import": false } });
    writeFileSync(path, code + PLAIN_EXPORTS);
  }
  chmodSync("dist/cli.cjs", 0o755);
  return [helpers, cli];
}
