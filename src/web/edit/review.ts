import type { PageWorld } from "../../core/contract/controls.js";
import type { Draft, Editor, Review } from "../../core/contract/editor.js";

export interface CheckedReview extends Review<unknown> {
  /** The text of the map's file, where there is a map. */
  readonly text?: string;
}

/** The world's review of a draft. A map is passed only if its file reads back as the same map. */
export function reviewOf(world: PageWorld, editor: Editor<unknown>, draft: Draft): CheckedReview {
  const review = editor.review(draft);
  if (review.map === undefined) return review;
  const text = world.print(review.map);
  const parsed = world.parse(text);
  if (parsed.ok && world.print(parsed.map) === text) return { ...review, text };
  const cause = parsed.ok ? "" : ` ${parsed.problems[0].message}`;
  const message = `The saved file would not read back as this map.${cause} Change any text that looks like a setting.`;
  return { ...review, map: undefined, problems: [{ message }, ...review.problems] };
}
