import { type Cell, countSides } from "../../../../core/grid/grid.js";
import type { Smell } from "../../dungeon.js";
import { placesWithin } from "../../rules.js";
import { clamp, Doorway, type Frontier } from "./frontier.js";

/** About this share of places are caves, in all but the most open dungeons. */
const CAVE_SHARE = 0.58;
/** A group of n doorways has 2ⁿ hypotheses. */
const LARGEST_GROUP = 8;
/** Stands for a chance of 0, since a map drawn by hand could otherwise make every hypothesis impossible. */
const UNLIKELY = 1e-8;

const KNOWN_LAIR = { lairChance: 1 } as const;

/** A place whose Otyugh, if it has one, would be smelt in some visited place. */
interface Source {
  /** Absent for a place of which no more is known than that it is unvisited. */
  readonly suspect: Doorway | typeof KNOWN_LAIR | undefined;
  /** Whether it is a move away or less, and so pungent by itself. If not, it is two moves away. */
  readonly isNear: boolean;
  /** The chance that passages do lead there. */
  readonly reach: number;
}

interface Reading {
  readonly smell: Smell;
  readonly sources: readonly Source[];
}

/** Doorways in range of the same smells, so that an Otyugh in one of them explains away another. */
interface Group {
  readonly members: readonly Doorway[];
  readonly readings: readonly Reading[];
}

/** Sets each doorway's `lairChance` and `endChance` by Bayes' rule, summing over the ways to put Otyughs in doorways. */
export function infer(frontier: Frontier): void {
  const groups = groupsOf(frontier);
  // The groups share one stock of Otyughs, so each is weighed again once the others' shares are known.
  for (const group of [...groups, ...groups.slice(0, -1)]) weigh(frontier, group);
}

function groupsOf(frontier: Frontier): Group[] {
  const { chart } = frontier.knowledge;
  const ungrouped = new Set(frontier.doorways.filter(({ isVisited }) => !isVisited));
  const groups: Group[] = [];
  for (const first of ungrouped) {
    const members = [first];
    const places: Cell[] = [];
    const readings: Reading[] = [];
    ungrouped.delete(first);
    for (const member of members) {
      for (const place of placesWithin(chart, member.place, 2)) {
        const smell = frontier.knowledge.smellAt(place);
        if (!smell || places.includes(place)) continue;
        const sources = sourcesOf(frontier, place);
        places.push(place);
        readings.push({ smell, sources });
        for (const { suspect, reach } of sources) {
          const isInRange = suspect instanceof Doorway && reach === 1;
          if (isInRange && members.length < LARGEST_GROUP && ungrouped.delete(suspect)) members.push(suspect);
        }
      }
    }
    groups.push({ members, readings });
  }
  return groups;
}

function sourcesOf({ knowledge, doorways }: Frontier, smeltAt: Cell): Source[] {
  const { chart } = knowledge;
  const doorwayAt = (cell: Cell): Doorway | undefined => doorways.find(({ place }) => place === cell);
  const inRange = placesWithin(chart, smeltAt, 2);
  const sources: Source[] = [];
  for (let index = 0; index < inRange.length; index++) {
    const place = inRange[index];
    if (knowledge.isOpen(place)) continue;
    const doorway = doorwayAt(place);
    // The list begins with the place itself and its neighbours.
    const isNear = index <= countSides(chart.exits[smeltAt]);
    sources.push({ suspect: chart.visited[place] ? KNOWN_LAIR : doorway, isNear, reach: 1 });
    if (!isNear || !doorway) continue;
    for (const { beyond, passageChance } of doorway.waysOn) {
      if (!inRange.includes(beyond)) sources.push({ suspect: doorwayAt(beyond), isNear: false, reach: passageChance });
    }
  }
  return sources;
}

/** Tries each of a group's hypotheses, which is a number whose bits say which members are lairs. */
function weigh(frontier: Frontier, { members, readings }: Group): void {
  // The members share what the other doorways leave with the places behind all doorways.
  let { otyughs, unvisited: placesBehind } = frontier;
  let farBehind = frontier.knowledge.farPlacesLeft;
  let otherEnds = UNLIKELY;
  for (const doorway of frontier.doorways) {
    if (doorway.isVisited) continue;
    placesBehind--;
    if (doorway.endOdds > 0) farBehind--;
    if (members.includes(doorway)) continue;
    otyughs -= doorway.lairChance;
    otherEnds += doorway.lairChance * doorway.endOdds;
  }

  let total = 0;
  const lairs = new Float64Array(members.length);
  const ends = new Float64Array(members.length);
  for (let hypothesis = 0; hypothesis < 1 << members.length; hypothesis++) {
    let weight = 1;
    let behind = otyughs;
    let possibleEnds = otherEnds;
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      member.lairChance = (hypothesis >> index) & 1;
      if (member.lairChance === 0) continue;
      // The odds of a lair, if the Otyughs that are left have this place and the caves behind to choose from.
      const claims = member.caveChance * Math.max(0.01, behind--);
      weight *= claims / Math.max(0.3, CAVE_SHARE * placesBehind + 1 - claims);
      possibleEnds += member.endOdds;
    }
    const density = clamp(behind / Math.max(1, placesBehind));
    // One lair is the end, so a hypothesis is likelier the more lairs it has that could be.
    possibleEnds += density * farBehind;
    weight *= possibleEnds;
    for (const { isHit, lairChance, caveChance } of members) {
      // The arrow must then have gone through a tunnel, to a lair behind it.
      if (isHit && lairChance === 0) weight *= (1 - caveChance) * clamp(density / CAVE_SHARE) + UNLIKELY;
    }
    for (const reading of readings) {
      weight *= likelihood(reading, density) + UNLIKELY;
      if (weight < total * UNLIKELY) break;
    }
    total += weight;
    for (let index = 0; index < members.length; index++) {
      lairs[index] += weight * members[index].lairChance;
      ends[index] += (weight * members[index].lairChance * members[index].endOdds) / possibleEnds;
    }
  }
  for (const [index, member] of members.entries()) {
    member.lairChance = lairs[index] / total;
    member.endChance = ends[index] / total;
    member.rivals = members.filter((other) => other !== member);
  }
}

/** The chance of a reading, where `density` is the share of unknown places with an Otyugh. */
function likelihood({ smell, sources }: Reading, density: number): number {
  let none = 1;
  let faint = 0;
  for (const { suspect, isNear, reach } of sources) {
    const chance = reach * (suspect ? suspect.lairChance : density);
    faint = faint * (1 - chance) + (isNear ? 0 : none * chance);
    none *= 1 - chance;
  }
  return smell === "none" ? none : smell === "faint" ? faint : Math.max(0, 1 - none - faint);
}
