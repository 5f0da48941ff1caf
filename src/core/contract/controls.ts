import type { Cell, Heading } from "../grid/grid.js";
import type { ReportingWorld } from "./audit.js";
import type { Editor } from "./editor.js";
import type { FormField, FormValues } from "./form.js";
import type { Look, Sprite } from "./looks.js";
import type { DrawableWorld, Scene } from "./scene.js";
import type { WorldTypes } from "./world.js";

/** Something that the person knows now, such as the battery's charge. */
export interface Fact {
  readonly name: string;
  readonly value: string | number;
  readonly sprite?: Sprite;
  /** With this, a number is also shown as a bar. */
  readonly most?: number;
}

interface Labelled {
  readonly label: string;
  /** As `aria-keyshortcuts` spells it, with a letter in lower case. */
  readonly key?: string;
  readonly disabled?: boolean;
}

/** A button that takes an action. */
export interface Command<Action> extends Labelled {
  readonly action: Action;
  /** It ends the game, so the person is asked first. A world with no such command gets "Give up". */
  readonly final?: boolean;
}

/** A button that asks for a heading and a distance first. */
export interface AimedCommand<Action> extends Labelled {
  /** The label of the button that takes the action. */
  readonly confirm: string;
  /** What the distance counts. */
  readonly unit: string;
  readonly firstHeading: Heading;
  readonly farthest: number;
  actionFor(heading: Heading, distance: number): Action;
  /** The cells that it would pass. Those beyond the fog are not shown. */
  pathOf(heading: Heading, distance: number): Cell[];
}

/** Follows a person's game, and says what an agent would do next. */
export interface HintSource<T extends WorldTypes> {
  /** Is given the opening observation alone, and then each action with what followed it. */
  observe(observation: T["observation"], action?: T["action"]): void;
  /** `caveat` is whole sentences. */
  hint(): { readonly action: T["action"]; readonly caveat?: string };
}

/** The settings of a new game, and the map that they give. */
export interface MapForm<Map> {
  readonly fields: readonly FormField[];
  /** Throws a `RangeError` that says what to change, on settings that cannot work. */
  build(values: FormValues, seed: number): Map;
}

/** How a person plays a world on the page. Each part has a default, which follows from the world's spaces. */
export interface Controls<T extends WorldTypes> {
  /** What one of its maps is called. */
  readonly mapNoun: string;
  readonly emblem: Sprite;
  readonly goal: string;
  readonly form: MapForm<T["map"]>;
  /** The agent's seed in the world's own command, where that does not derive it from the game's. */
  readonly agentSeed?: number;
  /** Pixels to a cell, until the person zooms. */
  readonly scale: number;
  /** What the arrow keys do, in the order of the headings. */
  readonly moves: readonly (T["action"] | undefined)[];

  /** What the person is shown of a new game. */
  watch(game: T["game"]): Scene<T["action"]>;
  /** Those of the scene's props that the legend should list. */
  legend?(game: T["game"]): readonly Look[];
  facts(game: T["game"]): readonly Fact[];
  /** The buttons beside the arrows. A tap on the figure presses the first. */
  commands(game: T["game"]): readonly (Command<T["action"]> | AimedCommand<T["action"]>)[];
  /** What is said before the first action. */
  welcome(game: T["game"]): string;
  /** Why an action is not taken: a person who knows that it would fail an agent is only told so. */
  refusal?(action: T["action"], game: T["game"]): string | undefined;
  /** Whether a key that is held takes this action once more. It stops short of waste, and of danger that is known. */
  repeats(action: T["action"], game: T["game"]): boolean;
  /** What ending the game now would cost, where a person may not expect it. */
  costOfEnding?(game: T["game"]): string | undefined;
  /** What an action did, given what was sensed before it and the game after it. */
  narrate(action: T["action"], before: T["observation"], game: T["game"]): string;
  /** An action as an order, such as "move north". */
  describe(action: T["action"], game: T["game"]): string;
  /** By default hints come from the strongest agent, if it can be overruled. */
  hints?(briefing: T["briefing"], seed: number): HintSource<T>;
  /** Why a person's score on this map cannot be set against an agent's, where it cannot. */
  incomparable?(map: T["map"]): string | undefined;
}

/** What the page needs from a world. */
export interface PageWorld<T extends WorldTypes = WorldTypes> extends DrawableWorld<T>, ReportingWorld<T> {
  /** How a person plays it, where the defaults will not do. */
  readonly controls?: Partial<Controls<T>>;
  /** Without it, its maps cannot be drawn. */
  readonly editor?: Editor<T["map"]>;
}
