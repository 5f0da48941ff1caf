import { type Cell, countSides, HEADINGS, type Heading, hasSide, NOWHERE } from "../../../../core/grid/grid.js";
import { mostInterconnectivity } from "../../builder.js";
import {
  type DungeonAction,
  type DungeonBriefing,
  type DungeonObservation,
  END_DISTANCE,
  isTunnel,
  SMELLS,
  type Smell,
  through,
} from "../../dungeon.js";
import { bend, distanceOf, headingOf, placesWithin } from "../../rules.js";
import { Chart, SAFE_MOVES } from "../chart.js";

/** An arrow's flight from some point on, and what came of it. */
export interface Flight {
  readonly from: Cell;
  readonly heading: Heading;
  readonly distance: number;
  readonly event: "miss" | "wounded" | "killed";
  /** The kills so far, this one included. */
  readonly kills: number;
}

/** The knowledge base: all that the player has observed, and what follows from it for certain. */
export class Knowledge {
  readonly chart: Chart;
  start: Cell = NOWHERE;
  kills = 0;
  placesVisited = 0;
  arrowsFound = 0;
  /** The unvisited places that are far enough from the start to be the end. */
  farPlacesLeft = 0;
  /** The unseen passages beyond those that must join the rest of the dungeon to the chart, and the sides left for them. */
  loopsLeft: number;
  spareSidesLeft: number;
  /** Visited caves that still hold a wounded Otyugh. */
  readonly wounded = new Set<Cell>();
  /** Flights that left the chart, by the doorway through which they left it. */
  readonly flights = new Map<Cell, Flight[]>();
  /** Places worth a safe walk: new ones, those where an arrow lies, and those whose smell a kill may have changed. */
  readonly goals = new Set<Cell>();
  /** Counts what has been learned. A walk over known ground leaves it as it is. */
  revision = 0;
  /** One more than the smell's index in `SMELLS`, or 0 where it is unknown or out of date. */
  private readonly smells: Uint8Array;
  private readonly killsWhenSmelt: Int32Array;

  constructor(readonly briefing: DungeonBriefing) {
    this.chart = new Chart(briefing);
    this.loopsLeft = briefing.interconnectivity;
    this.spareSidesLeft = mostInterconnectivity(briefing);
    this.smells = new Uint8Array(this.chart.grid.size);
    this.killsWhenSmelt = new Int32Array(this.chart.grid.size);
  }

  smellAt(place: Cell): Smell | undefined {
    return this.smells[place] === 0 ? undefined : SMELLS[this.smells[place] - 1];
  }

  /** Whether the player can walk through a place with no risk. */
  readonly isOpen = (place: Cell): boolean => this.chart.visited[place] === 1 && !this.wounded.has(place);

  isFar(place: Cell): boolean {
    return this.chart.grid.manhattan(this.start, place) >= END_DISTANCE;
  }

  record(observation: DungeonObservation, action?: DungeonAction): void {
    const { chart } = this;
    const { event, smell, arrows, quiver } = observation;
    const here = chart.grid.cell(observation.row, observation.col);
    const isNew = !chart.visited[here];
    const isNews = isNew || quiver !== chart.quiver || this.wounded.has(here) || this.wounded.has(chart.here);
    chart.record(observation, action);
    if (isNews) this.revision++;
    if (this.start === NOWHERE) {
      this.start = here;
      for (let place = 0; place < chart.grid.size; place++) this.farPlacesLeft += Number(this.isFar(place));
    }

    if (event === "escaped") this.wounded.add(here);
    else if (event === "moved") this.wounded.delete(here);
    else if (action && (event === "miss" || event === "wounded" || event === "killed")) {
      if (event === "killed") this.kills++;
      this.follow({ from: here, heading: headingOf(action), distance: distanceOf(action), event, kills: this.kills });
    }
    if (isNew) {
      this.countNewPlace(arrows);
      const flights = this.flights.get(here) ?? [];
      this.flights.delete(here);
      for (const flight of flights) this.follow(flight);
    }
    this.recordSmell(smell);
    if (arrows > 0 && !this.wounded.has(here)) this.goals.add(here);
    else this.goals.delete(here);
  }

  private countNewPlace(arrows: number): void {
    const { chart } = this;
    this.placesVisited++;
    this.arrowsFound += arrows;
    if (this.isFar(chart.here)) this.farPlacesLeft--;
    for (const heading of HEADINGS) {
      const beside = chart.grid.neighbour(chart.here, heading);
      if (beside === NOWHERE || chart.visited[beside]) continue;
      const isPassage = hasSide(chart.exits[chart.here], heading);
      // The first passage found to a place is the one that it needs. Any other closes a loop.
      if (isPassage && countSides(chart.exits[beside]) === 1) continue;
      this.spareSidesLeft--;
      if (isPassage) this.loopsLeft--;
    }
  }

  private recordSmell(smell: Smell): void {
    const { chart } = this;
    const { here } = chart;
    this.killsWhenSmelt[here] = this.kills;
    if (this.smellAt(here) === smell) return;
    this.smells[here] = SMELLS.indexOf(smell) + 1;
    this.revision++;
    // Clean air next door proves safe the exits that have only now come in sight.
    const provedSafe = HEADINGS.some((heading) => {
      const beside = through(chart, here, heading);
      return beside !== NOWHERE && this.smellAt(beside) === "none";
    });
    for (const place of placesWithin(chart, here, Math.max(SAFE_MOVES[smell], Number(provedSafe)))) {
      if (!chart.visited[place]) this.goals.add(place);
    }
  }

  /** Follows an arrow as far as the chart goes. */
  private follow(flight: Flight): void {
    const { chart } = this;
    let { from, heading, distance } = flight;
    while (distance > 0) {
      const place = through(chart, from, heading);
      if (place === NOWHERE) return;
      if (!chart.visited[place]) {
        this.leaveChart({ ...flight, from, heading, distance }, place);
        return;
      }
      const exits = chart.exits[place];
      if (isTunnel(exits)) heading = bend(exits, heading);
      else distance--;
      from = place;
    }
    if (flight.event !== "wounded") this.wounded.delete(from);
    if (flight.event === "killed") for (const place of placesWithin(chart, from, 2)) this.forgetSmell(place, flight);
  }

  private leaveChart(flight: Flight, doorway: Cell): void {
    const { event, distance } = flight;
    const earlier = this.flights.get(doorway) ?? [];
    const untouched = earlier.filter((other) => event !== "killed" || other.distance !== distance);
    this.flights.set(doorway, [...untouched, flight]);
    // The doorway is a tunnel, or else the very cave that the arrow found or left empty.
    if (distance === 1 && event !== "wounded") this.goals.add(doorway);
    // No safe walk leads to where this Otyugh died, so any smell may have been its own.
    else if (event === "killed")
      for (let place = 0; place < this.smells.length; place++) this.forgetSmell(place, flight);
  }

  private forgetSmell(place: Cell, kill: Flight): void {
    const { chart } = this;
    if ((this.smellAt(place) ?? "none") === "none" || this.killsWhenSmelt[place] >= kill.kills) return;
    this.smells[place] = 0;
    const isInformative = placesWithin(chart, place, 2).some((near) => !chart.visited[near]);
    if (isInformative && this.isOpen(place)) this.goals.add(place);
  }
}
