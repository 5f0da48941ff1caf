import * as z from "zod/mini";
import type { Game } from "../contract/game.js";
import { actionsOf, REPLAY_FORMAT, REPLAY_VERSION, type Replay } from "../contract/replay.js";
import { changedRules } from "../contract/rules.js";
import type { World } from "../contract/world.js";
import { MAX_REPLAY_STEPS } from "../limits.js";
import { describeProblem, type Problem } from "../text/problem.js";
import { grouped, messageOf, quoted } from "../text/text.js";

const count = z.int().check(z.nonnegative());
const envelopeSchema = z.object({ format: z.literal(REPLAY_FORMAT), version: count });

/** @internal */
export const endingSchema = z.object({
  outcome: z.string(),
  won: z.boolean(),
  steps: count,
  score: z.number(),
  failure: z.optional(z.object({ kind: z.string(), message: z.string() })),
});

/** @internal */
export const rulesSchema = z.record(z.string(), z.union([z.string(), z.number()]));

const replaySchema = z.object({
  format: z.literal(REPLAY_FORMAT),
  version: z.literal([1, REPLAY_VERSION]),
  world: z.string(),
  agent: z.string(),
  seed: z.number(),
  agentSeed: z.optional(z.number()),
  rules: z.optional(rulesSchema),
  ending: endingSchema,
  gaveUp: z.optional(z.boolean()),
  cut: z.boolean(),
  map: z.string(),
  actions: z.string(),
  remarks: z.array(z.tuple([count, z.string()])),
  log: z.optional(z.array(z.tuple([count, z.string()]))),
});

/** A replay that has been played again, and found to be true. */
export interface OpenReplay<W extends World = World> {
  readonly replay: Replay;
  readonly world: W;
  readonly map: unknown;
  /** The game after the last action. It is still going on only where the replay is `cut`. */
  readonly game: Game;
}

export type OpenedReplay<W extends World = World> = ({ readonly ok: true } & OpenReplay<W>) | Refusal;
type Refusal = { readonly ok: false; readonly problems: Problem[] };

const refused = (message: string): Refusal => ({ ok: false, problems: [{ message }] });
const damaged = (cause: string): Refusal => refused(`The replay is damaged: ${cause}`);

/** Reads a replay file's text and plays it again, so that nothing in it is taken on trust. Never throws. */
export function readReplay<W extends World>(text: string, worlds: readonly W[]): OpenedReplay<W> {
  let data: unknown;
  try {
    data = JSON.parse(text.trimStart());
  } catch {
    return text.includes(REPLAY_FORMAT) ? damaged("it is cut short, or is not JSON.") : refused(NOT_A_REPLAY);
  }
  const envelope = envelopeSchema.safeParse(data);
  if (!envelope.success) return refused(NOT_A_REPLAY);
  const { version } = envelope.data;
  if (version > REPLAY_VERSION) {
    return refused(
      `The replay is of format ${version}, but this fogwalk reads up to ${REPLAY_VERSION}. Upgrade fogwalk.`,
    );
  }
  const checked = replaySchema.safeParse(data);
  if (!checked.success) return damaged(`"${checked.error.issues[0].path.join(".")}" is missing or wrong.`);

  const replay = checked.data;
  const world = worlds.find(({ name }) => name === replay.world);
  if (!world) return refused(`The replay is of an unknown world, ${quoted(replay.world)}.`);
  const parsed = world.parse(replay.map);
  if (!parsed.ok) return damaged(describeProblem("its map", parsed.problems[0]));
  try {
    changedRules(world, replay.rules);
  } catch (error) {
    return refused(`The replay is under a rule that this fogwalk does not have. ${messageOf(error)}`);
  }
  return playAgain({ replay, world, map: parsed.map, game: world.start(parsed.map, replay.seed, replay.rules) });
}

const NOT_A_REPLAY = "This is not a fogwalk replay.";

function playAgain<W extends World>(opened: OpenReplay<W>): OpenedReplay<W> {
  const { replay, world, game } = opened;
  let taken = 0;
  for (const action of actionsOf(replay)) {
    if (++taken > MAX_REPLAY_STEPS)
      return refused(`The replay is above the limit of ${grouped(MAX_REPLAY_STEPS)} steps.`);
    if (game.outcome !== undefined) return damaged(`action ${grouped(taken)} comes after the end of the game.`);
    if (!world.spaces.actions.contains(action)) return damaged(`action ${grouped(taken)} is ${quoted(action)}.`);
    game.step(action);
  }
  if (replay.cut) {
    const honest = taken === MAX_REPLAY_STEPS && game.outcome === undefined;
    return honest ? { ok: true, ...opened } : damaged(`it claims to be cut, but stops at action ${grouped(taken)}.`);
  }
  const { ending } = replay;
  // A crash or a time-out is no action, so only the file can tell of it. It may even follow the last action.
  if (ending.failure && !game.failure) game.fail(ending.failure);
  if (replay.gaveUp && game.outcome === undefined) game.giveUp();
  if (game.outcome === undefined) return damaged(`its ${grouped(taken)} actions stop before the game ends.`);
  const lie = (["outcome", "steps", "score", "won"] as const).find((key) => game[key] !== ending[key]);
  if (lie) return damaged(`it gives ${lie} as ${quoted(String(ending[lie]))}, but its actions lead to "${game[lie]}".`);
  return { ok: true, ...opened };
}
