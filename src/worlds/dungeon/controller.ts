import type { Referee } from "../../core/play/referee.js";
import { type RenderOptions, renderText } from "../../core/play/render-text.js";
import { visible } from "../../core/text/text.js";
import { Adviser } from "./agents/adviser.js";
import { type DungeonAction, MOVES, shot } from "./dungeon.js";
import type { DungeonGame } from "./game.js";
import { help, introduction, legend } from "./instructions.js";
import {
  describeAction,
  describeEffect,
  describeEnding,
  describePack,
  describePlace,
  describeRisk,
  signsIn,
} from "./narration.js";
import {
  arrowKeyAdvice,
  commandQuestion,
  DIRECTION,
  distanceQuestion,
  isHelp,
  means,
  type Question,
  type TextSource,
  Words,
} from "./questions.js";
import { DungeonScene } from "./scene.js";
import { type DungeonTypes, world as dungeon } from "./world.js";

export interface TextSink {
  write(text: string): unknown;
}

/** @internal */
export interface ControllerOptions {
  /** How much of the map fits. Given where a person is at a terminal, which echoes what they type. */
  readonly terminal?: () => RenderOptions;
  /** Given where the game is recorded. It then has an agent's limit on actions. */
  readonly referee?: Referee<DungeonTypes>;
  /** Settles when the output can take more. */
  readonly drained?: () => Promise<unknown> | undefined;
}

/** What a treasure hunt shows where there is no terminal to measure. */
const PAGE = { rows: 100, cols: 100 };

/** Lets a person play a dungeon, in words, over any input and output. */
export class DungeonController {
  private readonly words: Words;
  private readonly scene: DungeonScene;
  private readonly adviser: Adviser;
  private readonly hunt: boolean;
  private options: ControllerOptions = {};

  constructor(
    private readonly game: DungeonGame,
    input: TextSource,
    private readonly output: TextSink,
  ) {
    this.words = new Words(input);
    this.scene = new DungeonScene(game);
    this.hunt = game.map.settings.otyughs === 0;
    this.adviser = new Adviser(dungeon.brief(game.map));
    this.adviser.observe(game.observation);
  }

  /** @internal */
  configure(options: ControllerOptions): this {
    this.options = options;
    return this;
  }

  /** Plays until the game ends. The end of the input quits. */
  async run(): Promise<void> {
    const { game, options } = this;
    if (!options.referee) game.liftLimit();
    this.say(introduction(game.map));
    try {
      for (let news = ""; ; ) {
        this.showTurn(news);
        if (game.outcome !== undefined) break;
        news = this.perform((await this.askAction()) ?? "q");
      }
    } finally {
      await this.words.close();
    }
    this.say(`\n${describeEnding(game)}`);
  }

  private showTurn(news: string): void {
    const { game } = this;
    const { observation, outcome } = game;
    const senses = outcome ? [] : [describePlace(observation), ...signsIn(observation), describePack(game)];
    this.say(["", ...this.drawMap(), ...[news, ...senses].filter(Boolean)].join("\n"));
  }

  private drawMap(): string[] {
    const { game, hunt } = this;
    const view = this.options.terminal?.() ?? (hunt ? PAGE : undefined);
    if (!view) return [];
    const options = { ...view, fog: game.outcome === undefined };
    const drawing = renderText(this.scene, options).join("\n");
    return [drawing.replace(/^\n+|\n+$/g, ""), "", ...legend(game.map, options), ""];
  }

  private perform(action: DungeonAction): string {
    const { game, options } = this;
    const before = game.observation;
    if (options.referee) options.referee.take(action);
    else game.step(action);
    this.scene.follow(action);
    if (game.outcome === undefined) this.adviser.observe(game.observation, action);
    return describeEffect(action, before, game);
  }

  /** Undefined where the player quits. */
  private async askAction(): Promise<DungeonAction | undefined> {
    const question = commandQuestion(!this.hunt);
    let command = await this.ask(question);
    for (; command === "hint"; command = await this.ask(question)) this.giveHint();
    if (command === "pick") return "p";
    if (command !== "move" && command !== "shoot") return undefined;
    const heading = await this.ask(DIRECTION);
    if (heading === undefined) return undefined;
    if (command === "move") return MOVES[heading];
    const distance = await this.ask(distanceQuestion(this.game.map.grid.size));
    return distance === undefined ? undefined : shot(heading, distance);
  }

  private giveHint(): void {
    const { action, risk } = this.adviser.hint();
    const danger = this.hunt ? "" : ` The chance that it is fatal: ${describeRisk(risk)}.`;
    this.say(`The champion would ${describeAction(action)} (${action}).${danger}`);
  }

  /** Asks until it is answered. Undefined where the player quits, which any question allows. */
  private async ask<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
    for (;;) {
      await this.options.drained?.();
      const word = await this.prompt(`${question.prompt} `);
      if (word === undefined || means(word.toLowerCase(), "quit")) return undefined;
      const answer = question.read(word.toLowerCase());
      if (answer !== undefined) return answer;
      if (isHelp(word.toLowerCase())) this.say(help(this.game.map));
      else this.say(arrowKeyAdvice(word, question) ?? question.complain(word));
    }
  }

  /** A terminal is not asked what was typed ahead. Elsewhere, every question and answer is written out. */
  private async prompt(text: string): Promise<string | undefined> {
    const { output, options, words } = this;
    if (!options.terminal) output.write(text);
    const word = await words.next(() => options.terminal && output.write(text));
    if (!options.terminal || word === undefined) this.say(visible(word ?? ""));
    return word;
  }

  private say(text: string): void {
    this.output.write(`${text}\n`);
  }
}
