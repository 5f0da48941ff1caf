/** The ways in which a maze's walls may have been laid. Each table of weights has a column for each, in this order. */
export const STYLES = [
  "a perfect labyrinth",
  "a labyrinth with loops",
  "scattered walls",
  "caves",
  "rooms",
  "a freehand drawing",
  "freehand corridors",
] as const;

/** The styles before this index have their corridors on a lattice. */
export const LABYRINTHS = 2;
