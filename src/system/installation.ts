import { join } from "node:path";

/** A path within the installed package, such as `dist/cli.cjs`. It holds only in the bundles, which all lie in `dist`. */
export const packagePath = (...parts: string[]): string => join(__dirname, "..", ...parts);
