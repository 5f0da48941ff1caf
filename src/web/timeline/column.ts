const WIDTHS = [Uint8Array, Uint16Array, Int32Array, Float64Array] as const;

/** A growing list of numbers, each kept in as few bytes as the largest needs. */
export class Column {
  length = 0;
  private width = 0;
  private data: Uint8Array | Uint16Array | Int32Array | Float64Array = new Uint8Array(64);

  at(index: number): number {
    return this.data[index];
  }

  push(value: number): void {
    if (this.length === this.data.length) this.resize(Math.ceil(1.5 * this.length) + 64);
    this.data[this.length] = value;
    while (this.data[this.length] !== value && this.width < WIDTHS.length - 1) {
      this.width++;
      this.resize(this.data.length);
      this.data[this.length] = value;
    }
    this.length++;
  }

  /** In a rising column, how many values are at most this one. */
  countUpTo(value: number): number {
    return firstAbove(this.data, value, 0, this.length);
  }

  /** The values, each moved to the index that `places` gives it. */
  scattered(places: Int32Array): ArrayLike<number> {
    const values = new WIDTHS[this.width](this.length);
    for (let i = 0; i < this.length; i++) values[places[i]] = this.data[i];
    return values;
  }

  private resize(room: number): void {
    const data = new WIDTHS[this.width](room);
    data.set(this.data);
    this.data = data;
  }
}

/** The first index from `from` to `to` of a rising list that holds more than `value`, or else `to`. */
export function firstAbove(rising: ArrayLike<number>, value: number, from: number, to: number): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A growing list of values that repeat, each kept once. */
export class DictionaryColumn<Word> {
  private readonly numbers = new Map<Word, number>();
  private readonly words: Word[] = [];
  private readonly column = new Column();

  at(index: number): Word | undefined {
    return index < this.column.length ? this.words[this.column.at(index)] : undefined;
  }

  push(word: Word): void {
    let number = this.numbers.get(word);
    if (number === undefined) {
      number = this.words.push(word) - 1;
      this.numbers.set(word, number);
    }
    this.column.push(number);
  }
}
