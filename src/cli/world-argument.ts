import { Argument, InvalidArgumentError } from "commander";
import type { World } from "../core/contract/world.js";
import { WORLDS } from "../worlds/index.js";

/** A parser, for commander, of a world's name. */
export function worldNamed(name: string, among: readonly World[] = WORLDS): World {
  const world = among.find((candidate) => candidate.name === name);
  if (!world) throw new InvalidArgumentError(`The worlds are ${namesOf(among)}.`);
  return world;
}

/** An argument, such as `<world>`, that reaches the action as a `World`. */
export function worldArgument(usage = "<world>", among: readonly World[] = WORLDS): Argument {
  return new Argument(usage, `one of ${namesOf(among)}`).argParser((name) => worldNamed(name, among));
}

const namesOf = (worlds: readonly World[]): string => worlds.map(({ name }) => name).join(", ");
