import { type Cell, HEADINGS, hasSide, NOWHERE, sidesOf } from "../../../core/grid/grid.js";
import {
  type DungeonAction,
  type DungeonEvent,
  type DungeonObservation,
  isTunnel,
  type Passages,
  SMELLS,
  through,
} from "../dungeon.js";
import { headingOf } from "../rules.js";

/** What the player knew before an action. */
export interface Before extends Passages {
  readonly visited: Uint8Array;
  /** In each visited place, the last smell's index in `SMELLS`. */
  readonly lastSmells: Uint8Array;
  readonly here: Cell;
  readonly quiver: number;
  readonly arrowsHere: number;
}

const ARRIVALS: readonly DungeonEvent[] = ["moved", "escaped"];
const SHOT_RESULTS: readonly DungeonEvent[] = ["miss", "wounded", "killed"];

/** Why no dungeon could answer this action with this observation, if that is so. The first has no action. */
export function inconsistency(before: Before, now: DungeonObservation, action?: DungeonAction): string | undefined {
  const { grid } = before;
  const { row, col } = now;
  if (!Number.isInteger(row) || !Number.isInteger(col) || row < 0 || row >= grid.rows || col < 0 || col >= grid.cols)
    return `row ${row}, column ${col} is outside the dungeon`;
  const place = grid.cell(row, col);
  return (action && actionInconsistency(before, now, place, action)) ?? placeInconsistency(before, now, place);
}

function actionInconsistency(
  before: Before,
  { event, quiver }: DungeonObservation,
  place: Cell,
  action: DungeonAction,
): string | undefined {
  if (action === "q") return "the player has quit";
  const { grid, here } = before;
  const ahead = action === "p" ? NOWHERE : through(before, here, headingOf(action));
  let expected = here;
  let arrows = before.quiver;
  let fits: boolean;
  if (action === "p") {
    fits = event === "picked";
    arrows += before.arrowsHere;
  } else if (action[0] === "m") {
    fits = ahead === NOWHERE ? event === "bumped" : ARRIVALS.includes(event);
    if (ahead !== NOWHERE) expected = ahead;
  } else if (arrows === 0) fits = event === "empty";
  else {
    fits = ahead === NOWHERE ? event === "miss" : SHOT_RESULTS.includes(event);
    arrows--;
  }
  if (!fits) return `"${action}" cannot give the event "${event}" here`;
  if (place !== expected)
    return `after "${action}" the player is at row ${grid.row(expected)}, column ${grid.col(expected)}`;
  return quiver === arrows ? undefined : `after "${action}" the quiver holds ${arrows}, not ${quiver}`;
}

function placeInconsistency(before: Before, now: DungeonObservation, place: Cell): string | undefined {
  const { grid, exits, visited, lastSmells } = before;
  const sides = sidesOf(now.exits);
  const strength = SMELLS.indexOf(now.smell);
  if (sides === 0) return "every place has an exit, and they are spelt in the order NESW";
  if (strength < 0) return `there is no smell "${now.smell}"`;
  if (now.event === "escaped" && (isTunnel(sides) || now.smell !== "pungent"))
    return "an Otyugh lives in a pungent cave";
  if (visited[place]) {
    if (sides !== exits[place]) return "this place had other exits before";
    return strength > lastSmells[place] ? "a smell never grows stronger" : undefined;
  }
  for (const heading of HEADINGS) {
    const beside = grid.neighbour(place, heading);
    if (beside !== NOWHERE && !visited[beside]) continue;
    if (hasSide(sides, heading) === hasSide(exits[place], heading)) continue;
    return beside === NOWHERE ? "no passage crosses the border without wrap" : "the exits disagree with a neighbour's";
  }
  return undefined;
}
