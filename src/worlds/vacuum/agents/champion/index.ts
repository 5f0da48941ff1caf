import { overrulable, type Remark, type Strategy } from "../../../../core/contract/agent.js";
import {
  ACTION_SPACE,
  MOVES,
  type VacuumAction,
  type VacuumAgent,
  type VacuumBriefing,
  type VacuumObservation,
} from "../../house.js";
import type { Route } from "../search.js";
import { routeHome } from "./routes.js";
import { Situation } from "./situation.js";
import { type Goal, TargetChooser } from "./targets.js";
import { Trips } from "./trips.js";
import type { Weights } from "./weights.js";
import WEIGHTS from "./weights.json" with { type: "json" };

/** Frontier-based coverage, guided by a belief about the dirt and by trained weights. See docs/vacuum-champion.md. */
export const champion: VacuumAgent = (briefing) => overrulable(new Champion(briefing, WEIGHTS), ACTION_SPACE);

export class Champion implements Strategy<VacuumObservation, VacuumAction> {
  private readonly situation: Situation;
  private readonly trips: Trips;
  private readonly targets: TargetChooser;
  private answer: VacuumAction | undefined;
  private route: Route = [];
  /** The distance from the dock at which the route ends. */
  private depth = 0;
  /** Whether the robot has charged since it docked, so that the workload is as it was. */
  private charging = false;

  constructor(briefing: VacuumBriefing, weights: Weights) {
    this.situation = new Situation(briefing, weights);
    this.trips = new Trips(this.situation);
    this.targets = new TargetChooser(this.situation);
  }

  observe(observation: VacuumObservation, action?: VacuumAction): void {
    const firstVisit = this.situation.observe(observation, action);
    const overruled = action !== this.answer;
    if (overruled) this.charging = false;
    // A route is dropped when there is news, or when cleaning on the way has used up the range for it.
    if (overruled || firstVisit || this.route.length + this.depth > this.situation.robot.range) this.route = [];
  }

  choose(remark?: Remark): VacuumAction {
    const { robot } = this.situation;
    if (robot.stranded) this.answer = MOVES[robot.headingHome()];
    else this.answer = robot.docked ? this.onDock(remark) : this.onFloor(remark);
    return this.answer;
  }

  private onDock(remark?: Remark): VacuumAction {
    const { situation, trips } = this;
    const { robot, workload } = situation;
    if (!this.charging) situation.estimate();
    this.charging = 2 * workload.nearest < robot.rangeAfterCharging && trips.shouldCharge();
    if (this.charging) return "s";
    if (2 * workload.nearest >= robot.range) {
      remark?.(this.describeEnd());
      return "F";
    }
    remark?.(this.describeTrip());
    return this.setOut(this.targets.first());
  }

  private onFloor(remark?: Remark): VacuumAction {
    const { situation, trips, route } = this;
    const { plan, range } = situation.robot;
    const { cells, home, here } = plan;
    if (cells[here] > 0 && range > home[here]) return "s";
    if (route.length > 0) return this.advance();
    situation.refresh();
    const goal = this.targets.next();
    if (goal && !trips.shouldChargeFirst(goal.cell, goal.route.length)) return this.setOut(goal);
    remark?.(goal ? "The next work is better done on a fresh charge. Going home." : "No work is in range. Going home.");
    return this.setOut({ cell: plan.dock, route: routeHome(plan) });
  }

  private setOut({ cell, route }: Goal): VacuumAction {
    this.route = route;
    this.depth = this.situation.robot.plan.home[cell];
    return this.advance();
  }

  private advance(): VacuumAction {
    return MOVES[this.route.pop() ?? this.situation.robot.headingHome()];
  }

  private describeTrip(): string {
    const { robot, workload, shortage } = this.situation;
    return [
      `Setting out with range for ${robot.range} steps.`,
      `The work in sight needs about ${Math.round(workload.battery)}${workload.openSides > 0 ? ", and the house may go on" : ""}.`,
      shortage > 0.5 && "The steps may not suffice, so dirt comes before tidiness.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  private describeEnd(): string {
    const { robot, workload } = this.situation;
    if (!Number.isFinite(workload.nearest)) return "All within reach is clean.";
    return robot.chargeRate > 0
      ? "Too few steps are left for another trip."
      : "The dock does not charge, and too little range is left for another trip.";
  }
}
