import { basename, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, BuildOptions, build, Message } from "esbuild";
import { packagePath } from "../../system/installation.js";

/** A module and its imports as one text, with the files that went into it; or what is wrong with them. */
export type Bundle =
  { readonly text: string; readonly inputs: readonly string[] } | { readonly errors: readonly string[] };

/** Throws where esbuild itself fails. */
export async function bundle(esbuild: { build: typeof build }, entry: string): Promise<Bundle> {
  try {
    const { outputFiles, metafile } = await esbuild.build({ ...optionsFor(entry), write: false, metafile: true });
    return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors?.length) throw error;
    return { errors: errors.map(describeError) };
  }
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
