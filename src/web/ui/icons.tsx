import type { JSX } from "preact";

/** Strokes in a box of 24 by 24. */
const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  first: "M6 5v14M18 6l-7 6 7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  earlier: "M7 8l4 4-4 4-4-4zM20 7l-5 5 5 5",
  later: "M17 8l4 4-4 4-4-4zM4 7l5 5-5 5",
  up: "M12 19V5M6 11l6-6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  left: "M19 12H5M11 6l-6 6 6 6",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  zoomIn: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l5 5M8 11h6M11 8v6",
  zoomOut: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l5 5M8 11h6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  follow: "M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0M12 2v4M12 18v4M2 12h4M18 12h4M12 12h.01",
  trail: "M4 19h7v-7H7V5h13",
  heat: "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 3-5 0 2 1 3 2 3 0-4-1-6 1-10z",
  picture: "M3 8h4l2-3h6l2 3h4v11H3zM9 13a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  game: "M7 7h10a5 5 0 0 1 0 10H7A5 5 0 0 1 7 7zM6 12h4M8 10v4M15 11h.01M17.5 13h.01",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8",
  close: "M6 6l12 12M18 6L6 18",
  again: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  settings: "M4 7h9M17 7h3M15 5v4M4 17h3M11 17h9M9 15v4",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  draw: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  map: "M4 4h16v16H4zM4 10h10v4M10 20v-5M15 4v2",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3.5 5M17 6h3c0 3-1 5-3.5 5M12 15v5M8 20h8",
  flag: "M6 21V4h12l-3 4 3 4H6",
} as const;

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
