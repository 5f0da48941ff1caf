import { HEADINGS } from "../../../../core/grid/grid.js";
import { END_DISTANCE, through } from "../../dungeon.js";
import type { Doorway, Frontier, Region } from "./frontier.js";

// The network's inputs. Each is scaled to run from 0 to about 2.

/** These are the same for every doorway. */
const OF_GAME = {
  bias: () => 1,
  noArrow: ({ knowledge }) => Number(knowledge.chart.quiver === 0),
  oneArrow: ({ knowledge }) => Number(knowledge.chart.quiver === 1),
  twoArrows: ({ knowledge }) => Number(knowledge.chart.quiver === 2),
  threeArrows: ({ knowledge }) => Number(knowledge.chart.quiver === 3),
  quiver: ({ knowledge }) => knowledge.chart.quiver / 5,
  arrowDensity: ({ arrowShare }) => 2 * squeezed(arrowShare, 0.3),
  otyughDensity: ({ otyughs, unvisited }) => 2 * squeezed(otyughs / unvisited, 0.4),
  otyughsLeft: ({ otyughs }) => squeezed(otyughs - 1, 4),
  placesLeft: ({ unvisited }) => squeezed(unvisited, 30),
  doorways: ({ doorways }) => squeezed(doorways.length - 1, 3),
  leastRisk: ({ doorways }) => 2 * doorways.reduce((least, { risk }) => Math.min(least, risk), 1),
  bestEndChance: ({ doorways }) => 2 * doorways.reduce((best, { endChance }) => Math.max(best, endChance), 0),
  endAtSomeDoorway: ({ doorways }) => 2 * sum(doorways, ({ endChance }) => endChance),
  someDoorwayIsHit: ({ doorways }) => Number(doorways.some(({ isHit }) => isHit)),
} satisfies Record<string, (frontier: Frontier) => number>;

const OF_DOORWAY = {
  risk: ({ risk }) => 2 * risk,
  lairChance: ({ lairChance }) => 2 * lairChance,
  lairDoubt: ({ lairChance }) => 2 * Math.sqrt(Math.max(0, lairChance * (1 - lairChance))),
  caveChance: ({ caveChance }) => caveChance,
  isHit: ({ isHit }) => Number(isHit),
  isVisited: ({ isVisited }) => Number(isVisited),
  /** Standing with a wounded Otyugh, the player can try an exit of that cave without passing it again. */
  isPastWounded: ({ place }, { knowledge: { chart, isOpen } }) =>
    Number(!isOpen(chart.here) && HEADINGS.some((heading) => through(chart, chart.here, heading) === place)),

  endChance: ({ endChance }) => 2 * squeezed(endChance, 0.5),
  tooNearForEnd: ({ place }, { knowledge: { chart, start } }) =>
    Math.max(0, END_DISTANCE - chart.grid.manhattan(start, place)) / 3,
  endsBehind: (doorway, { knowledge }) =>
    2 * squeezed(shareBehind(doorway, ({ farPlaces }) => farPlaces) / Math.max(1, knowledge.farPlacesLeft), 0.5),

  waysOn: ({ waysOn }) => sum(waysOn, ({ passageChance }) => passageChance),
  newGroundChance: (doorway) => 2 * newGroundChance(doorway),
  placesBehind: (doorway) =>
    squeezed(
      shareBehind(doorway, ({ places }) => places),
      4,
    ),
  placesInReach: (doorway) => squeezed(placesInReach(doorway), 8),
  arrowsInReach: (doorway, { arrowShare }) => squeezed(placesInReach(doorway) * arrowShare, 1.5),

  rivalLairs: ({ rivals }) =>
    squeezed(
      sum(rivals, ({ lairChance }) => lairChance),
      1.5,
    ),
  /** A kill here would clear the air, and so could prove an empty rival safe. */
  newGroundOfRivals: ({ rivals }) => sum(rivals, (rival) => (1 - rival.lairChance) * newGroundChance(rival)),
} satisfies Record<string, (doorway: Doorway, frontier: Frontier) => number>;

export type Feature = keyof typeof OF_GAME | keyof typeof OF_DOORWAY;
export const FEATURES = Object.keys({ ...OF_GAME, ...OF_DOORWAY }) as Feature[];

const ofGame: ((frontier: Frontier) => number)[] = Object.values(OF_GAME);
const ofDoorway: ((doorway: Doorway, frontier: Frontier) => number)[] = Object.values(OF_DOORWAY);

/** For each doorway, its inputs in the order of `FEATURES`. */
export function featuresOf(frontier: Frontier): number[][] {
  const shared = ofGame.map((feature) => feature(frontier));
  return frontier.doorways.map((doorway) => {
    const inputs = shared.slice();
    for (const feature of ofDoorway) inputs.push(feature(doorway, frontier));
    return inputs;
  });
}

/** Squeezes an amount into 0 to 2, with a `typical` one at 1. */
const squeezed = (amount: number, typical: number): number => (2 * amount) / (amount + typical);

const sum = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((total, item) => total + of(item), 0);

/** The chance that a passage leads on to an uncharted place. */
const newGroundChance = ({ waysOn }: Doorway): number =>
  1 - waysOn.reduce((none, { region, passageChance }) => (region ? none * (1 - passageChance) : none), 1);

/** The size of the largest region that it may lead to, weighted by the chance that it leads on at all. */
const placesInReach = (doorway: Doorway): number =>
  newGroundChance(doorway) * doorway.waysOn.reduce((most, { region }) => Math.max(most, region?.places ?? 0), 0);

/** A doorway's part of what its regions hold, if each region is divided evenly among its entrances. */
const shareBehind = ({ waysOn }: Doorway, amount: (region: Region) => number): number =>
  sum(waysOn, ({ region }) => (region ? amount(region) / region.entrances : 0));
