import { type Cell, countSides, HEADINGS, NOWHERE } from "../../../../core/grid/grid.js";
import { END_DISTANCE, FULL_HEALTH, shareOf, through } from "../../dungeon.js";
import { placesWithin } from "../../rules.js";
import type { Knowledge } from "./knowledge.js";

/** Only the nearest doorways are weighed, and a region is measured only so far, so a large dungeon costs no more. */
const MOST_DOORWAYS = 24;
const LARGEST_REGION = 128;
/** The builder avoids an end that is far by the grid but near by the passages. These are the odds that it could not. */
const SHORT_CUT_ODDS = 0.01;
/** As a way into a place, an uncharted neighbour counts for this much of a doorway. */
const INDIRECT_WAY = 0.55;

/** Uncharted places that touch one another, whether or not passages join them. */
export interface Region {
  places: number;
  /** Those that are far enough from the start to be the end. */
  farPlaces: number;
  /** The sides that it shares with doorways. At least one has a passage. */
  entrances: number;
}

/** A side of a doorway that may lead on to an unvisited place. */
export interface WayOn {
  readonly beyond: Cell;
  readonly passageChance: number;
  /** Absent where the place beyond is another doorway. */
  readonly region: Region | undefined;
}

/** A place that the player can reach, but that is not proved safe. */
export class Doorway {
  /** A visited doorway is a cave whose wounded Otyugh let the player by. */
  readonly isVisited: boolean;
  /** Whether an arrow shot this way has wounded an Otyugh. */
  readonly isHit: boolean;
  /** How likely a lair here is to be the end, against one that is far from the start. */
  readonly endOdds: number;
  readonly caveChance: number;
  // `infer` works out the rest.
  /** The chances that an Otyugh lives here, and that this is the end. */
  lairChance: number;
  endChance = 0;
  /** The other doorways that are in range of the same smells. */
  rivals: readonly Doorway[] = [];

  constructor(
    knowledge: Knowledge,
    readonly place: Cell,
    readonly waysOn: readonly WayOn[],
    isShortCut: boolean,
  ) {
    const { chart, flights } = knowledge;
    this.isVisited = chart.visited[place] === 1;
    this.isHit = this.isVisited || (flights.get(place) ?? []).some((it) => it.event === "wounded" && it.distance === 1);
    const mayBeEnd = !this.isVisited && knowledge.isFar(place);
    this.endOdds = Number(mayBeEnd) * (isShortCut ? SHORT_CUT_ODDS : 1);
    // A tunnel has exactly two exits.
    this.caveChance = this.isVisited ? 1 : 1 - chanceOfExactly(2 - countSides(chart.exits[place]), waysOn);
    this.lairChance = Number(this.isVisited);
  }

  /** The chance that a step into it is fatal. */
  get risk(): number {
    return this.isHit ? this.lairChance / FULL_HEALTH : this.lairChance;
  }
}

/** The edge of the ground that the player can safely walk, and what is left to find beyond it. */
export class Frontier {
  /** The nearest is first. */
  readonly doorways: readonly Doorway[];
  readonly unvisited: number;
  /** The living Otyughs in unvisited places. */
  readonly otyughs: number;
  /** The share of unvisited places with an arrow. */
  readonly arrowShare: number;
  /** The chance that a side has a passage where none is needed to join the dungeon up. */
  readonly loopChance: number;
  private readonly regions = new Map<Cell, Region>();

  constructor(readonly knowledge: Knowledge) {
    const { briefing, chart, start } = knowledge;
    this.unvisited = chart.grid.size - knowledge.placesVisited;
    this.otyughs = Math.max(1, briefing.otyughs - knowledge.kills - knowledge.wounded.size);
    // A map drawn by hand may hold more arrows, or fewer, than its percent promises.
    const arrows = shareOf(briefing.percent, chart.grid.size) - knowledge.arrowsFound;
    this.arrowShare = clamp(arrows / Math.max(1, this.unvisited));
    this.loopChance = clamp(knowledge.loopsLeft / Math.max(1, knowledge.spareSidesLeft));
    const shortCuts = chart.grid.wraps ? placesWithin(chart, start, END_DISTANCE - 1) : [];
    this.doorways = chart
      .nearestClosed(knowledge.isOpen, MOST_DOORWAYS)
      .map((place) => new Doorway(knowledge, place, this.waysOnFrom(place), shortCuts.includes(place)));
  }

  private waysOnFrom(place: Cell): WayOn[] {
    const { chart } = this.knowledge;
    const ways: WayOn[] = [];
    for (const heading of HEADINGS) {
      const beyond = chart.visited[place] ? through(chart, place, heading) : chart.grid.neighbour(place, heading);
      if (beyond === NOWHERE || chart.visited[beyond]) continue;
      const region = chart.exits[beyond] ? undefined : this.regionOf(beyond);
      const needed = region ? 1 / Math.min(region.entrances, this.waysInto(beyond)) : chart.visited[place];
      ways.push({ beyond, region, passageChance: needed + (1 - needed) * this.loopChance });
    }
    return ways;
  }

  /** An uncharted place needs a passage, and these share the chance of being it. */
  private waysInto(place: Cell): number {
    const { grid, exits, visited } = this.knowledge.chart;
    let ways = 0;
    for (const heading of HEADINGS) {
      const beside = grid.neighbour(place, heading);
      if (beside !== NOWHERE && !visited[beside]) ways += exits[beside] ? 1 : INDIRECT_WAY;
    }
    return ways;
  }

  /** A flood fill. */
  private regionOf(place: Cell): Region {
    const { regions, knowledge } = this;
    const { grid, exits, visited } = knowledge.chart;
    const known = regions.get(place);
    if (known) return known;
    const region: Region = { places: 0, farPlaces: 0, entrances: 0 };
    const queue = [place];
    regions.set(place, region);
    while (region.places < Math.min(queue.length, LARGEST_REGION)) {
      const next = queue[region.places++];
      if (knowledge.isFar(next)) region.farPlaces++;
      for (let heading = 0; heading < 4; heading++) {
        const beside = grid.neighbour(next, heading);
        if (beside === NOWHERE || visited[beside]) continue;
        if (exits[beside]) region.entrances++;
        else if (regions.get(beside) !== region) {
          regions.set(beside, region);
          queue.push(beside);
        }
      }
    }
    return region;
  }
}

export const clamp = (chance: number): number => Math.max(0, Math.min(1, chance));

/** The chance that exactly so many of these ways, from the `first` on, have a passage. */
function chanceOfExactly(passages: number, ways: readonly WayOn[], first = 0): number {
  if (first === ways.length) return Number(passages === 0);
  const { passageChance } = ways[first];
  return (
    passageChance * chanceOfExactly(passages - 1, ways, first + 1) +
    (1 - passageChance) * chanceOfExactly(passages, ways, first + 1)
  );
}
