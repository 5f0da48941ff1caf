/** Six hexadecimal digits, or a pair of those for the two themes. */
export type Tone = `#${string}` | { readonly light: `#${string}`; readonly dark: `#${string}` };

/** A world's own tone, or one of the page's: the player's, the background's, or that of a warning. */
export type Colour = Tone | "player" | "paper" | "alarm";

/** An SVG path in a box of 24 by 24. */
export interface Shape {
  readonly d: string;
  readonly fill?: Colour;
  readonly stroke?: Colour;
  readonly width?: number;
}

/** A small picture: its shapes, from the back to the front. */
export type Sprite = readonly Shape[];

export type TextStyle = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";

/** How one thing is shown, on the page and in a terminal. */
export interface Look {
  /** What a legend calls it. */
  readonly label: string;
  readonly sprite: Sprite;
  /** Its character in a terminal. Without one, its count stands for it. */
  readonly glyph?: string;
  readonly textStyle?: readonly TextStyle[];
}

/** How far across and down from a cell's centre a sprite stands, and its size, all in cells. */
export type Placement = readonly [across: number, down: number, size: number];

export interface PropLook extends Look {
  /** In cells. By default it nearly fills one. */
  readonly size?: number;
  /** Where it stands when it shares its cell. */
  readonly aside?: Placement;
  /** How much each unit of its count adds to its size. */
  readonly growth?: number;
  /** The colour in which its count is written on it. */
  readonly numeral?: Colour;
  /** How it shows through thin fog, where it should be fainter than the rest. */
  readonly fogged?: { readonly opacity: number; readonly numeral?: Colour };
  /** A colour laid over its whole place. Its sprite then always stands aside. */
  readonly wash?: { readonly colour: Colour; readonly opacity: number };
  /** It is drawn from any distance. For things that a map has one of, and that never move. */
  readonly landmark?: boolean;
  /** The colour that it gives its cell from afar, where cells are pixels. */
  readonly distantColour?: Colour;
}

/** What is drawn for one kind of event. */
export interface EventLook {
  /** Drawn in place of the figure. */
  readonly figure?: Sprite;
  /** What flies along the event's flight, drawn pointing north-east. */
  readonly missile?: Sprite;
  /** A burst shows where the missile lands, or else at the figure. */
  readonly burst?: boolean;
}

/** All of a world's art. */
export interface Looks {
  /** The actor, facing north. */
  readonly figure: Look;
  /** In a legend's order. Of several in one cell, a terminal shows the first. */
  readonly props: readonly PropLook[];
  readonly events?: Readonly<Record<string, EventLook>>;
}

export const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** A plain figure, for a world that needs none of its own. */
export const PLAYER: Look = {
  label: "you",
  glyph: "@",
  textStyle: ["bold", "cyan"],
  sprite: [
    { d: disc(12, 12, 10.5), fill: "player", stroke: "paper", width: 2 },
    { d: "M12 5l5.5 12L12 14.2 6.5 17z", fill: "paper", stroke: "paper" },
  ],
};

/** A plain mark for where a game began. */
export const START: PropLook = {
  label: "start",
  glyph: "S",
  size: 0.84,
  landmark: true,
  sprite: [
    { d: disc(12, 12, 8), stroke: "player", width: 2.2 },
    { d: disc(12, 12, 3), fill: "player" },
  ],
};
