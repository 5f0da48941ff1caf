import {
  type Cell,
  countSides,
  distancesFrom,
  EAST,
  type Grid,
  type Heading,
  NOWHERE,
  opposite,
  SOUTH,
  UNREACHED,
} from "../../core/grid/grid.js";
import type { Problem } from "../../core/text/problem.js";
import { counted, quoted } from "../../core/text/text.js";
import { countMarked, type Dungeon, END_DISTANCE, isTunnel, through } from "./dungeon.js";

/** A place takes four columns: its mark, two for items, and one for the passage east. */
export const PITCH = 4;
export const PLACE = /^[SEXo+](\$>|>\$|[$>])?(-+| *)$/;

interface Layers extends Omit<Dungeon, "settings" | "start" | "end"> {
  /** 1 for each place that is marked as a tunnel. */
  readonly tunnels: Uint8Array;
  start: Cell;
  end: Cell;
}

/** The map in a `.dungeon` file: lines of places, each followed by a line of the passages south. */
export class Drawing {
  readonly layers: Layers;
  faulty = false;
  private rowsRead = 0;

  constructor(
    private readonly grid: Grid,
    private readonly firstLine: number,
  ) {
    const [exits, treasure, arrows, otyughs, tunnels] = Array.from({ length: 5 }, () => new Uint8Array(grid.size));
    this.layers = { grid, exits, treasure, arrows, otyughs, tunnels, start: NOWHERE, end: NOWHERE };
  }

  /** Takes the drawing's line of this index, counted from 0. */
  *read(text: string, index: number): Generator<Problem> {
    const { grid } = this;
    const line = this.firstLine + index;
    const row = index >> 1;
    const width = row < grid.rows ? PITCH * grid.cols : 0;
    if (text.trimEnd().length > width) {
      yield this.fault({ message: "This lies beyond the Rows and Cols given.", line, column: width + 1 });
    }
    if (width === 0) return;
    this.rowsRead = row + 1;
    for (let col = 0; col < grid.cols; col++) {
      const field = text.slice(PITCH * col, PITCH * (col + 1));
      const cell = grid.cell(row, col);
      const message = index % 2 === 0 ? this.readPlace(field, cell) : this.readPassageSouth(field, cell);
      if (message === undefined) continue;
      yield this.fault({ message, line, column: PITCH * col + 1 });
      // What follows a mistake is out of line too, so one complaint a line is enough.
      return;
    }
  }

  /** Holds the whole drawing to the rules by which dungeons are built, since agents rely on them. */
  *check(statedOtyughs: number): Generator<Problem> {
    const { grid, layers, firstLine: line } = this;
    const { exits, tunnels, treasure, otyughs, start, end } = layers;
    if (this.rowsRead < grid.rows) {
      yield this.fault({ message: `The map has ${counted(this.rowsRead, "row")}, but Rows is ${grid.rows}.`, line });
      return;
    }
    for (let cell = 0; cell < grid.size; cell++) {
      if (isTunnel(exits[cell]) !== (tunnels[cell] === 1)) {
        const kind = tunnels[cell] ? "a cave (o)" : "a tunnel (+)";
        yield this.faultAt(cell, `With ${counted(countSides(exits[cell]), "exit")}, this place is ${kind}.`);
      } else if (tunnels[cell] && treasure[cell]) yield this.faultAt(cell, "Treasure never lies in a tunnel.");
    }
    if (start === NOWHERE) yield this.fault({ message: "The map has no start (S).", line });
    if (end === NOWHERE) yield this.fault({ message: "The map has no end (E).", line });
    if (start === NOWHERE || end === NOWHERE) return;

    if (grid.manhattan(start, end) < END_DISTANCE) {
      yield this.faultAt(end, `The end must be ${END_DISTANCE} or more rows and columns from the start.`);
    }
    const cutOff = distancesFrom(grid, start, (cell, heading) => through(layers, cell, heading)).indexOf(UNREACHED);
    if (cutOff >= 0) yield this.faultAt(cutOff, "No way leads here from the start.");
    otyughs[end] = Math.min(1, statedOtyughs);
    if (countMarked(otyughs) !== statedOtyughs) {
      const message = `Otyughs is ${statedOtyughs}, but the map has ${countMarked(otyughs)}, counting any in the end.`;
      yield this.fault({ message, line });
    }
  }

  private readPlace(field: string, cell: Cell): string | undefined {
    const { layers } = this;
    if (!PLACE.test(field) || (field.endsWith("-") && field.length < PITCH)) {
      return `Expected S, E, X, o or +, then any $ and >, then spaces or dashes up to ${PITCH} columns, but found ${quoted(field)}.`;
    }
    const mark = field[0];
    if (mark === "S" || mark === "E") {
      const which = mark === "S" ? "start" : "end";
      if (layers[which] !== NOWHERE) return `This is a second ${which}.`;
      layers[which] = cell;
    }
    layers.otyughs[cell] = Number(mark === "X");
    layers.tunnels[cell] = Number(mark === "+");
    layers.treasure[cell] = Number(field.includes("$"));
    layers.arrows[cell] = Number(field.includes(">"));
    return field.endsWith("-") ? this.open(cell, EAST) : undefined;
  }

  private readPassageSouth(field: string, cell: Cell): string | undefined {
    const drawn = field.trimEnd();
    if (drawn === "") return undefined;
    return drawn === "|"
      ? this.open(cell, SOUTH)
      : `Expected | or a space under the place, but found ${quoted(field)}.`;
  }

  private open(cell: Cell, heading: Heading): string | undefined {
    const beyond = this.grid.neighbour(cell, heading);
    if (beyond === NOWHERE) return "This passage crosses the border, but Wrap is 0.";
    this.layers.exits[cell] |= 1 << heading;
    this.layers.exits[beyond] |= 1 << opposite(heading);
    return undefined;
  }

  private faultAt(cell: Cell, message: string): Problem {
    const { grid } = this;
    return this.fault({ message, line: this.firstLine + 2 * grid.row(cell), column: PITCH * grid.col(cell) + 1 });
  }

  private fault(problem: Problem): Problem {
    this.faulty = true;
    return problem;
  }
}
