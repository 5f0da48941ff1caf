import { realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, BuildOptions, Message } from "esbuild";
import packageJson from "../../../package.json" with { type: "json" };
import { packagePath } from "../../system/installation.js";
import { attempt } from "../../system/user-error.js";
import { cached } from "./cache.js";
import type { Source } from "./entrant.js";
import { doesNotCompile } from "./failures.js";
import { fileDigest, fingerprintOf } from "./fingerprint.js";

export const isModule = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

/** Makes one JavaScript file of a module and its imports, so that each game only has to load it. */
export async function bundleModule(path: string): Promise<Source> {
  const entry = attempt(`read ${path}`, () => realpathSync(path));
  const { build } = await import("esbuild");
  const built = await build({ ...optionsFor(entry), write: false, metafile: true }).catch((error: BuildFailure) => {
    if (!error.errors) throw error;
    return error;
  });
  if (built instanceof Error) {
    const failure = doesNotCompile(built.errors.map(describeError));
    return { kind: "broken", path, failure, fingerprint: fingerprintOf("broken", failure.message, fileDigest(entry)) };
  }
  const digests = Object.keys(built.metafile.inputs).map((input) => fileDigest(join(dirname(entry), input)));
  const [{ text }] = built.outputFiles;
  const bundle = await cached(`module-${fingerprintOf(text)}.mjs`, (draft) => writeFileSync(draft, text));
  return { kind: "module", path, bundle, fingerprint: fingerprintOf("module", digests, packageJson.version) };
}

function optionsFor(entry: string): BuildOptions {
  const folder = dirname(entry);
  const url = JSON.stringify(pathToFileURL(entry).href);
  return {
    absWorkingDir: folder,
    entryPoints: [`./${basename(entry)}`],
    bundle: true,
    platform: "node",
    format: "esm",
    target: `node${process.versions.node}`,
    logLevel: "silent",
    // The bundle lies in the cache, but stack traces, and files read from beside the module, must lead to its folder.
    sourcemap: "inline",
    sourcesContent: false,
    sourceRoot: `${pathToFileURL(folder).href}/`,
    define: {
      "import.meta.url": url,
      "import.meta.dirname": JSON.stringify(folder),
      __dirname: JSON.stringify(folder),
    },
    banner: { js: `var require = process.getBuiltinModule("module").createRequire(${url});` },
    plugins: [
      {
        name: "this fogwalk",
        setup(builder) {
          // `require` takes a path, and `import` a URL.
          const library = packagePath("dist", "index.js");
          builder.onResolve({ filter: /^fogwalk$/ }, ({ kind }) => ({
            path: kind === "require-call" ? library : pathToFileURL(library).href,
            external: true,
          }));
        },
      },
    ],
  };
}

function describeError({ location, text }: Message): string {
  return location ? `${location.file}:${location.line}:${location.column + 1}: ${text}` : text;
}
