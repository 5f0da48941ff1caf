import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt } from "../../system/user-error.js";

/** Both courses' registration classes start with this, so a library that registers an algorithm holds it. */
const REGISTRATION = "AlgorithmRegistra";
/** The name in the type information that a library has if it derives a class from the interface. */
const INTERFACE = /(_ZT[IS]|\W)17AbstractAlgorithm\0/;

/** Whether a program or library, read as Latin-1, may be linked to this library. */
export const linksTo = (bytes: string, library: string): boolean => bytes.includes(`\0${basename(library)}\0`);

/** Those that register an algorithm. The registrar and the simulator may be libraries too, and name the same classes. */
export function algorithmsAmong(libraries: readonly string[]): string[] {
  const facts = libraries.map((path) => {
    const bytes = readFileSync(path, "latin1");
    const needs = libraries.filter((other) => other !== path && linksTo(bytes, other));
    return { path, needs, registers: bytes.includes(REGISTRATION), derives: INTERFACE.test(bytes) };
  });
  const needed = new Set(facts.flatMap(({ needs }) => needs));
  const registering = facts.filter(({ path, registers }) => registers && !needed.has(path));
  // A build may leave type information out.
  const deriving = registering.filter(({ derives }) => derives);
  return (deriving.length > 0 ? deriving : registering).map(({ path }) => path);
}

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
    const registering = algorithmsAmong(paths);
    return { paths, algorithms: (registering.length > 0 ? registering : paths).map((path) => basename(path)) };
  });
}
