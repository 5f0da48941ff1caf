import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { type BuildOptions, type BuildResult, build } from "esbuild";
import { DATA_ID } from "../src/web/page-data.js";

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><rect width='24' height='24' rx='6' fill='#1769d6'/>" +
  "<path d='M6 18v-6h6V6h6' fill='none' stroke='#fff' stroke-width='3'/></svg>";

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Writes the page as one file, with an empty element for its data. */
export async function buildPage(common: BuildOptions, path: string): Promise<BuildResult> {
  const bundle = await build({
    ...common,
    entryPoints: ["src/web/main.tsx", "src/web/styles/page.css"],
    outdir: "page",
    minify: true,
    write: false,
    target: ["chrome123", "firefox120", "safari17.5"],
  });
  const [script, style] = [".js", ".css"].map(
    (end) => bundle.outputFiles.find((file) => file.path.endsWith(end))?.text ?? "",
  );
  // The only other scripts are a report's games, which lie beside it.
  const policy = `default-src 'none'; script-src ${hashOf(script)} 'self' file:; style-src ${hashOf(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  writeFileSync(
    path,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="fogwalk">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>fogwalk</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${style}</style>
<script type="application/json" id="${DATA_ID}"></script>
<script type="module">${script}</script>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
`,
  );
  return bundle;
}
