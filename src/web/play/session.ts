import { Referee } from "../../core/referee.js";
import type { Scene } from "../../core/scene.js";
import type { Terms, World } from "../../core/world.js";
import { Survey } from "../timeline/survey.js";

const LOG_LINES = 6;

/** A person's game, under the same referee as an agent's. */
export class Session<T extends Terms = Terms> {
  readonly referee: Referee<T>;
  readonly survey: Survey;
  /** What the person has lately been told, the newest first. */
  log: readonly string[] = [];
  onChange: () => void = () => {};

  constructor(world: World<T>, map: T["map"], seed: number, sceneOf: (game: T["game"]) => Scene<T["action"]>) {
    this.referee = new Referee(world, map, { seed, record: "You" });
    const scene = this.referee.admit(sceneOf(this.referee.game));
    this.survey = this.referee.admit(new Survey(scene as Scene));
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
    this.referee.game.fail({ kind: "gave-up", message: "You gave up." });
    this.tell("You give up.");
  }

  tell(text: string): void {
    this.log = [text, ...this.log].slice(0, LOG_LINES);
    this.onChange();
  }
}
