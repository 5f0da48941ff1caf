import type { SceneEvent } from "../../core/contract/scene.js";
import type { Cell } from "../../core/grid/grid.js";
import { Column, DictionaryColumn } from "./column.js";

/** An arrow may circle for a million caves, long after it has drawn its whole loop. */
const MOST_FLIGHT = 2000;
const NUMBER = /[1-9]\d{0,14}/;
const GAP = "\0";

/** A game's events. A text is kept apart from its number, so that a million bookmarks share one text. */
export class EventLog {
  private readonly steps = new Column();
  private readonly kinds = new DictionaryColumn<string>();
  private readonly texts = new DictionaryColumn<string>();
  private readonly numbers = new Column();
  private readonly flights = new Map<number, readonly Cell[]>();

  note({ kind, text, flight }: SceneEvent, step: number): void {
    const number = NUMBER.exec(text)?.[0];
    if (flight) this.flights.set(this.steps.length, flight.slice(0, MOST_FLIGHT));
    this.steps.push(step);
    this.kinds.push(kind);
    this.texts.push(number ? text.replace(number, GAP) : text);
    this.numbers.push(Number(number ?? 0));
  }

  /** The last, where a step has two. */
  at(step: number): SceneEvent | undefined {
    const index = this.steps.countUpTo(step) - 1;
    if (index < 0 || this.steps.at(index) !== step) return undefined;
    const [kind = "", text = ""] = [this.kinds.at(index), this.texts.at(index)];
    return { kind, text: text.replace(GAP, String(this.numbers.at(index))), flight: this.flights.get(index) };
  }
}
