import type { JSX } from "preact";
import type { Sprite } from "../../core/contract/looks.js";
import type { Scene } from "../../core/contract/scene.js";
import type { World, WorldTypes } from "../../core/contract/world.js";
import { Random } from "../../core/grid/random.js";
import type { Session } from "./session.js";

/** What a person needs, beyond its rules, to play a world. */
export interface Pastime<T extends WorldTypes = WorldTypes> {
  readonly world: World<T>;
  readonly title: string;
  /** What one of its maps is called. */
  readonly place: string;
  readonly emblem: Sprite;
  readonly goal: string;
  /** The fields of the settings form. */
  Fields(props: { settings: Settings }): JSX.Element;
  /** Throws a `RangeError` that says what to change, on settings that cannot work. */
  makeMap(settings: Settings, seed: number): T["map"];
  /** What the person is shown of a new game. */
  sceneOf(game: T["game"]): Scene<T["action"]>;
  Game(props: { session: Session<T> }): JSX.Element;
}

/** The form's values, by the names of its fields. */
export type Settings = Readonly<Record<string, string | undefined>>;

const LENGTHS = ["short", "medium", "long"];

/** The settings of a world whose size is hidden: a length of game stands for a wide range of sizes. */
export function hiddenSize<T extends WorldTypes>(
  world: World<T>,
  sizes: readonly (readonly [number, number])[],
): Pick<Pastime<T>, "Fields" | "makeMap"> {
  return {
    Fields: ({ settings }) => (
      <>
        <label>
          Game
          <select name="length">
            {LENGTHS.map((length) => (
              <option selected={length === settings.length}>{length}</option>
            ))}
          </select>
        </label>
        <label>
          Layout
          <select name="family">
            <option value="">a surprise</option>
            {world.families.map((family) => (
              <option selected={family === settings.family}>{family}</option>
            ))}
          </select>
        </label>
      </>
    ),
    makeMap({ length = LENGTHS[0], family }, seed) {
      const size = Random.from(seed, "size").between(...sizes[LENGTHS.indexOf(length)]);
      return world.generate({ seed, size, family: family || undefined });
    },
  };
}
