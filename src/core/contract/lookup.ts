import type { AgentFactoryOf, World, WorldTypes } from "./world.js";

/** The world of a map file: by its extension, or else by its keys. */
export function worldOfFile(worlds: readonly World[], name: string, text: string): World | undefined {
  const byExtension = worlds.find(({ formats }) => name.toLowerCase().endsWith(Object.values(formats)[0]));
  return byExtension ?? worlds.find((world) => world.recognises(text));
}

export const strongestAgent = <T extends WorldTypes>(world: World<T>): string => Object.keys(world.agents)[0];

export function builtInAgent<T extends WorldTypes>(world: World<T>, name: string): AgentFactoryOf<T> | undefined {
  return Object.hasOwn(world.agents, name) ? world.agents[name] : undefined;
}
