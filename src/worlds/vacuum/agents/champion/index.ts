import type { Agent, Remark } from "../../../../core/contract/agent.js";
import { type Heading, NOWHERE } from "../../../../core/grid/grid.js";
import {
  CHARGING_STEPS,
  MOVES,
  type VacuumAction,
  type VacuumAgent,
  type VacuumBriefing,
  type VacuumObservation,
} from "../../house.js";
import type { FloorPlan } from "../floor-plan.js";
import { Robot } from "../robot.js";
import { DirtForecast } from "./dirt-forecast.js";
import { Economy } from "./economy.js";
import { ErrandFinder } from "./errands.js";
import { PatchFinder } from "./patches.js";
import { Prospects } from "./prospects.js";
import type { Errand } from "./scout.js";
import { HURRIED, THOROUGH } from "./styles.js";
import { routeHome, routeOut } from "./ways.js";
import { Surveyor, type Workload } from "./workload.js";

/** Works in loops that leave no scraps, and fits each trip and charge to the work left. See docs/vacuum-champion.md. */
export const champion: VacuumAgent = (briefing) => new Champion(briefing);

/** A survey reads the whole plan, so between dockings there is one for each so many cells' worth of errands. */
const CELLS_SURVEYED_PER_ERRAND = 32;
const LEAST_ERRANDS_PER_SURVEY = 10;
/** Where the nearest chore is farther than this, weighing it against others is not worth a search of the clean floor. */
const LONGEST_SEARCH_FROM_DOCK = 50;
/** The largest pocket that the robot will try to finish on a low battery. */
const LARGEST_FINISHED = 200;

class Champion implements Agent<VacuumObservation, VacuumAction> {
  private readonly robot: Robot;
  private readonly plan: FloorPlan;
  private readonly forecast: DirtForecast;
  private readonly prospects: Prospects;
  private readonly surveyor: Surveyor;
  private readonly errands: ErrandFinder;
  private readonly patches: PatchFinder;
  private readonly economy: Economy;
  /** The moves still to make, the next one last. */
  private route: Heading[] = [];
  /** While the route leads out to far work, that work's distance from the dock. Otherwise 0. */
  private depth = 0;
  /** Whether the steps looked too few at the last survey. */
  private hurried = true;
  /** Whether they looked so few that only the richest work is worth doing. */
  private choosy = false;
  /** The survey made on docking, until the robot leaves. */
  private workload: Workload | undefined;
  private errandsToSurvey = 0;

  constructor(briefing: VacuumBriefing) {
    const { maxBattery } = briefing;
    this.robot = new Robot(briefing);
    this.plan = this.robot.plan;
    this.forecast = new DirtForecast(this.plan);
    this.prospects = new Prospects(this.plan, maxBattery);
    this.surveyor = new Surveyor(this.plan, this.prospects, this.forecast);
    this.errands = new ErrandFinder(this.plan, this.prospects, this.forecast);
    this.patches = new PatchFinder(this.plan, this.prospects, this.forecast);
    this.economy = new Economy(maxBattery, this.forecast);
  }

  act(observation: VacuumObservation, remark?: Remark): VacuumAction {
    const { plan } = this;
    if (this.robot.observe(observation)) {
      this.prospects.learn(plan.here);
      if (plan.here !== plan.dock) this.forecast.learn(plan.here);
      if (this.depth === 0) this.route = [];
    }
    const { range, docked, stranded } = this.robot;
    if (stranded) return this.robot.answer(MOVES[this.robot.headingHome()]);
    return this.robot.answer(docked ? this.onDock(range, remark) : this.onFloor(range, remark));
  }

  overrule(action: VacuumAction): void {
    if (!this.robot.overrule(action)) return;
    this.route = [];
    this.depth = 0;
    this.workload = undefined;
  }

  private onDock(range: number, remark?: Remark): VacuumAction {
    const { plan, economy } = this;
    this.workload ??= this.survey();
    const { workload } = this;
    const { first, nearest, outpost } = workload;
    if (2 * nearest >= this.robot.stepsLeft) {
      remark?.(Number.isFinite(nearest) ? "Too few steps are left for another trip." : "All within reach is clean.");
      return "F";
    }
    // Charging uses up steps, so it stops where the battery would outlast them.
    if (this.robot.gainsByCharging && range < economy.chargeFor(workload)) return "s";
    if (2 * nearest >= range) return "F";

    this.workload = undefined;
    const farFirst =
      !this.hurried && outpost !== NOWHERE && economy.isWorthStartingAt(plan.home[outpost], workload, range);
    this.depth = farFirst ? plan.home[outpost] : 0;
    if (farFirst) this.route = routeOut(plan, outpost);
    else this.route = nearest > LONGEST_SEARCH_FROM_DOCK ? routeOut(plan, first) : [];
    remark?.(this.describeTrip(workload, range));
    return this.move(range);
  }

  private onFloor(range: number, remark?: Remark): VacuumAction {
    const { depth, route } = this;
    const { cells, home, here } = this.plan;
    if (cells[here] === 0 || range <= home[here]) return this.move(range, remark);
    const passing = depth > 0 && route.length > 0;
    const stops =
      !passing || this.economy.isWorthStopping(cells[here], home[here], depth, range - route.length - depth);
    return stops ? "s" : this.move(range, remark);
  }

  private move(range: number, remark?: Remark): VacuumAction {
    if (this.route.length === 0) this.route = this.nextRoute(range, remark);
    return MOVES[this.route.pop() ?? this.robot.headingHome()];
  }

  private nextRoute(range: number, remark?: Remark): Heading[] {
    this.depth = 0;
    if (--this.errandsToSurvey < 0) this.survey();
    const scouting = this.robot.stepsLeft > range + 2;
    const style = this.hurried ? HURRIED : THOROUGH;
    const near = this.errands.best({ range, scouting, facing: this.robot.facing, style });
    const errand = near && this.choosy ? (this.patches.richerThan(near, range) ?? near) : near;
    if (errand && !this.isBetterAfterCharging(errand, range)) return errand.route;
    remark?.(
      errand ? "The next work is better done on a fresh charge. Going home." : "No work is in range. Going home.",
    );
    return routeHome(this.plan);
  }

  private isBetterAfterCharging({ cell, route }: Errand, range: number): boolean {
    const { here, dock, home } = this.plan;
    if (here === dock || route.length === 1 || this.robot.stepsLeft <= range + CHARGING_STEPS) return false;
    const spare = range - route.length - home[cell];
    if (!this.economy.isWorthChargingFirst(home[here] + home[cell] - route.length, home[cell], spare)) return false;
    // A pocket that can be finished now needs no second visit, however little range is left.
    const pocket = this.prospects.pocketAt(cell, LARGEST_FINISHED);
    return !pocket || !this.economy.canFinish(pocket, spare);
  }

  private survey(): Workload {
    const workload = this.surveyor.survey();
    this.hurried = this.economy.isShortOfSteps(workload, this.robot.stepsLeft);
    this.choosy = this.hurried && this.economy.mustLeaveDirt(workload, this.robot.stepsLeft);
    this.errandsToSurvey = LEAST_ERRANDS_PER_SURVEY + this.plan.cells.length / CELLS_SURVEYED_PER_ERRAND;
    return workload;
  }

  private describeTrip({ battery, openEnded }: Workload, range: number): string {
    return [
      `Setting out with range for ${range} steps.`,
      `The work in sight needs about ${Math.round(battery)}${openEnded ? ", and the house goes on" : ""}.`,
      this.hurried && "The steps may not suffice, so dirt comes before tidiness.",
      this.depth > 0 && `Far work first, ${this.depth} moves out.`,
    ]
      .filter(Boolean)
      .join(" ");
  }
}
