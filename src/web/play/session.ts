import type { Scene } from "../../core/contract/scene.js";
import type { World, WorldTypes } from "../../core/contract/world.js";
import { Referee } from "../../core/play/referee.js";
import type { OpenReplay } from "../../core/play/replay-reader.js";
import { counted } from "../../core/text/text.js";
import { Tracker } from "../timeline/tracker.js";
import { gameOf } from "./champion.js";

const LOG_LINES = 12;

/** A person's game, under the same referee as an agent's. */
export class Session<T extends WorldTypes = WorldTypes> {
  readonly referee: Referee<T>;
  readonly tracker: Tracker;
  /** What the person has lately been told, the newest first. */
  log: readonly string[] = [];
  onChange: () => void = () => {};

  constructor(world: World<T>, map: T["map"], seed: number, sceneOf: (game: T["game"]) => Scene<T["action"]>) {
    this.referee = new Referee(world, map, { seed, record: "You" });
    const scene = this.referee.addSpectator(sceneOf(this.referee.game));
    this.tracker = this.referee.addSpectator(new Tracker(scene as Scene));
  }

  get observation(): T["observation"] {
    return this.referee.game.observation;
  }

  /** `describe` is asked after the action has been taken. */
  take(action: T["action"], describe: () => string): void {
    if (this.referee.over) return;
    this.referee.take(action);
    this.tell(describe());
  }

  giveUp(): void {
    if (this.referee.over) return;
    this.referee.game.fail({ kind: "gave-up", message: "The player gave up." });
    this.tell("You give up.");
  }

  /** The game, once it is over. A person who stops has not broken a rule, so its ending is worded otherwise. */
  record(): OpenReplay<T> {
    const played = gameOf(this.referee);
    const explain = (game: T["game"]): string =>
      game === played.game && game.failure
        ? `You gave up after ${counted(game.steps, "step")}.`
        : played.world.explain(game);
    return { ...played, world: { ...played.world, explain } };
  }

  tell(text: string): void {
    this.log = [text, ...this.log].slice(0, LOG_LINES);
    this.onChange();
  }
}
