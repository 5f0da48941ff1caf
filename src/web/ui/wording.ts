import type { PageWorld } from "../../core/contract/controls.js";
import type { Grid } from "../../core/grid/grid.js";
import { grouped } from "../../core/text/text.js";

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Short facts, as a title's small print lists them. */
export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

export const describeMap = (world: PageWorld, { rows, cols, wraps }: Grid): string =>
  dotted(world.name, `${grouped(rows)} × ${grouped(cols)}`, wraps && "wraps");
