import type { MapForm } from "../contract/controls.js";
import { choiceField, type FormField } from "../contract/form.js";
import type { GenerateOptions } from "../contract/generation.js";
import { Random } from "../grid/random.js";

const asChoices = (names: readonly string[]): [string, string][] => names.map((name) => [name, name]);

export const familyField = (families: readonly string[]): FormField =>
  choiceField("family", "Layout", ["", "a surprise"], ...asChoices(families));

/** The form of a world whose size is hidden from its player: a length of game stands for a wide range of sizes. */
export function hiddenSizeForm<Map>(
  families: readonly string[],
  generate: (options: GenerateOptions) => Map,
  sizes: Readonly<Record<string, readonly [least: number, most: number]>>,
): MapForm<Map> {
  return {
    fields: [choiceField("length", "Game", ...asChoices(Object.keys(sizes))), familyField(families)],
    build({ length, family }, seed) {
      const size = Random.from(seed, "size").between(...sizes[length]);
      return generate({ seed, size, family: family || undefined });
    },
  };
}
