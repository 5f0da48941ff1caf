// A program. It bundles a module inside the sandbox: module-bundler <esbuild's path> <module> <where the JSON goes>.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { bundle } from "./bundle.js";

const [esbuild, entry, output] = process.argv.slice(2);

bundle(createRequire(esbuild)(esbuild), entry).then((result) => writeFileSync(output, JSON.stringify(result)));
