import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt } from "../system/user-error.js";

/** Both courses' registration classes start with this, so a library that registers an algorithm holds it. */
const REGISTRATION = "AlgorithmRegistra";

export const registers = (library: string): boolean => readFileSync(library).includes(REGISTRATION);

/** A program's own plug-ins. */
export interface Plugins {
  /** The `.so` files, all of which the program is given. */
  readonly paths: readonly string[];
  /** The names of those that must play. A library that only serves the others need not. */
  readonly algorithms: readonly string[];
}

/** The `.so` files among these files and in these folders. Of namesakes, the last counts. */
export function findPlugins(places: readonly string[]): Plugins {
  const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  return attempt("read the plug-ins", () => {
    const found = places
      .flatMap((place) =>
        statOf(place)?.isDirectory()
          ? readdirSync(place)
              .sort()
              .map((name) => join(place, name))
          : [place],
      )
      .filter((path) => /^[^.].*\.so$/s.test(basename(path)) && statOf(path)?.isFile())
      // A link that leaves its folder could bring a hidden map to the program.
      .filter((path) => dirname(realpathSync(path)) === realpathSync(dirname(path)));
    const paths = [...new Map(found.map((path) => [basename(path), path])).values()];
    const registering = paths.filter(registers);
    return { paths, algorithms: (registering.length > 0 ? registering : paths).map((path) => basename(path)) };
  });
}
