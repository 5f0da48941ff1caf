import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { BuildResult } from "esbuild";

/** The licence of every package whose code went into the bundles. */
export function licenceNotices(bundles: BuildResult[]): string {
  const inputs = bundles.flatMap((bundle) => Object.keys(bundle.metafile?.inputs ?? {}));
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...folders].sort().map(notice).join("\n\n");
}

function notice(folder: string): string {
  const { name, license, repository } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(basename(entry)));
  return `=== ${name} (${license}) ===\n\n${file ? readFileSync(join(folder, file), "utf8") : `Source and licence: ${repository?.url ?? repository}`}`;
}
