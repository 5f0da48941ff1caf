import * as z from "zod/mini";
import { ORIENTATIONS } from "../../core/grid/orientation.js";
import { endingSchema, rulesSchema } from "../../core/play/replay-reader.js";
import {
  gameNumber,
  type Lineup,
  MATCH_FORMAT,
  MATCH_VERSION,
  type MatchMap,
  pairingOf,
  type Round,
  roundCount,
  roundOf,
} from "../../core/results/match.js";
import { hashOf } from "../../system/hash.js";
import { UserError } from "../../system/user-error.js";

// What a match's folder holds. docs/matches.md describes it for users.

export const MANIFEST = "match.json";
export const RESULTS = "results.jsonl";
export const SET_ASIDE = "set-aside.jsonl";
export const SUMMARY = "summary.csv";
/** The folder of each agent's previous version. Its lines name their replays from there. */
export const PREVIOUS = "previous";

export const changedDuringMatch = (path: string): UserError =>
  new UserError(`${path} has changed during the match. Run the match again.`);

export const envelopeSchema = z.object({ format: z.literal(MATCH_FORMAT), version: z.int() });

export const manifestSchema = z.object({
  agents: z.array(z.object({ label: z.string(), fingerprint: z.string() })),
  maps: z.array(z.object({ name: z.string(), world: z.string(), ranksByWins: z.boolean(), fingerprint: z.string() })),
  seeds: z.array(z.int()),
  orientations: z.optional(z.literal(ORIENTATIONS)),
  rules: z.optional(z.record(z.string(), rulesSchema)),
});

export const lineSchema = z.object({
  version: z.literal([1, MATCH_VERSION]),
  agent: z.string(),
  map: z.string(),
  world: z.string(),
  seed: z.int(),
  orientation: z.optional(z.int()),
  rules: z.optional(rulesSchema),
  ...endingSchema.shape,
  // The pattern keeps a line from naming a file outside the folder.
  replay: z.string().check(z.regex(/^replays(\/\w[\w.~-]*){2}\.json$/)),
  fingerprints: z.object({ agent: z.string(), map: z.string() }),
  limits: z.record(z.string(), z.number()),
  /** Among an agent's older games, it is the same for those that are known to be of one version. */
  generation: z.optional(z.int()),
});

/** A line of results.jsonl. */
export type ResultLine = z.infer<typeof lineSchema>;

/** The first version that holds all of a lineup or a line. A reader of version 1 would misread rules or orientations. */
export const versionFor = (...parts: unknown[]): ResultLine["version"] => (parts.some(Boolean) ? MATCH_VERSION : 1);

/** JSON's value, or undefined where the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Letters that every file system keeps as they are. */
function slug(name: string): string {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (letters.match(/[a-z0-9_]+/g) ?? ["_"]).join("-").slice(0, 60);
}

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

export function agentFolder(label: string): string {
  return slug(label) === label && !WINDOWS_DEVICE.test(label) ? label : `${slug(label)}~${hashOf(label).slice(0, 10)}`;
}

export const previousResultsOf = (label: string): string => `${PREVIOUS}/${agentFolder(label)}.jsonl`;

/** It leaves out the map's folders, so that it stays the same when a namesake joins the match. */
function mapStem({ name, fingerprint }: MatchMap): string {
  const base = name.slice(name.lastIndexOf("/") + 1);
  return `${slug(base.replace(/\.\w+$/, ""))}~${hashOf(`${base}/${fingerprint}`).slice(0, 10)}`;
}

/** A map as it is drawn has no mark, so that its games still count when a match takes up the other orientations. */
const roundStem = ({ seed, orientation }: Round): string => (orientation === 0 ? `${seed}` : `${seed}-o${orientation}`);

export const outputPathOf = (replay: string): string => replay.replace(/^replays(.*)json$/, "outputs$1txt");

/** Ties a lineup's games to their replays' paths, by which a folder knows them. */
export class GamePaths {
  private readonly folders: string[];
  private readonly stems: string[];
  private readonly places: Map<string, number>[];

  constructor(private readonly lineup: Lineup) {
    this.folders = lineup.agents.map(({ label }) => agentFolder(label));
    this.stems = lineup.maps.map(mapStem);
    const rounds = Array.from({ length: roundCount(lineup) }, (_, round) => roundStem(roundOf(lineup, round)));
    this.places = [this.folders, this.stems, rounds].map((names) => new Map(names.map((name, place) => [name, place])));
  }

  replayOf(game: number): string {
    const { agent, map, round } = pairingOf(this.lineup, game);
    return `replays/${this.folders[agent]}/${this.stems[map]}.${roundStem(roundOf(this.lineup, round))}.json`;
  }

  /** The number of the game with this replay, if it is one of the lineup's. */
  gameOf(replay: string): number | undefined {
    const parts = replay.split(/[/.]/).slice(1);
    const [agent, map, round] = this.places.map((places, part) => places.get(parts[part]));
    if (agent === undefined || map === undefined || round === undefined) return undefined;
    return gameNumber(this.lineup, { agent, map, round });
  }
}
