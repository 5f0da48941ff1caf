import { overrulable, type Remark, type Strategy } from "../../../../core/contract/agent.js";
import { log } from "../../../../core/math.js";
import {
  ACTION_SPACE,
  MOVES,
  type VacuumAction,
  type VacuumAgent,
  type VacuumBriefing,
  type VacuumObservation,
} from "../../house.js";
import { Robot } from "../robot.js";
import { DirtBelief } from "./dirt-belief.js";
import { type Goal, Targets } from "./targets.js";
import type { Weights } from "./weights.js";
import WEIGHTS from "./weights.json" with { type: "json" };
import { MOVES_PER_CELL, type Workload, WorkMap } from "./work-map.js";

export function championWith(weights: Weights): VacuumAgent {
  return (briefing) => overrulable(new Champion(briefing, weights), ACTION_SPACE);
}

/** Frontier-based coverage, guided by a belief about the dirt and by trained weights. See docs/vacuum-champion.md. */
export const champion = championWith(WEIGHTS);

/** An estimate reads the whole plan, so away from the dock there is one for each so many cells' worth of choices. */
const [CELLS_PER_CHOICE, LEAST_CHOICES] = [16, 5];
const USUAL_BUDGET = 300;

class Champion implements Strategy<VacuumObservation, VacuumAction> {
  private readonly robot: Robot;
  private readonly work: WorkMap;
  private readonly belief: DirtBelief;
  private readonly targets: Targets;
  private workload!: Workload;
  /** From 0, where the steps should suffice for the work, to 1, where they should not. */
  private shortage = 0;
  private choicesToEstimate = 0;
  private goal: Goal | undefined;
  private answer: VacuumAction | undefined;
  private stayed = false;

  constructor(
    briefing: VacuumBriefing,
    private readonly weights: Weights,
  ) {
    this.robot = new Robot(briefing);
    this.work = new WorkMap(this.robot.plan, briefing.maxBattery);
    this.belief = new DirtBelief(this.robot.plan, weights.belief);
    this.targets = new Targets(this.robot, this.work, this.belief, weights);
  }

  observe(observation: VacuumObservation, action?: VacuumAction): void {
    const { robot, goal } = this;
    const firstVisit = robot.observe(observation, action);
    const { home, here } = robot.plan;
    if (firstVisit) {
      this.work.learn(here);
      this.belief.learn(here);
    }
    this.stayed = action === "s";
    if (firstVisit || action !== this.answer || here === goal?.cell) this.goal = undefined;
    // Cleaning on the way may have used up the range for it.
    else if (goal && goal.route.length + home[goal.cell] > robot.range) this.goal = undefined;
  }

  choose(remark?: Remark): VacuumAction {
    this.answer = this.robot.docked ? this.onDock(remark) : this.onFloor(remark);
    return this.answer;
  }

  private onDock(remark?: Remark): VacuumAction {
    const { robot } = this;
    if (!this.stayed) this.estimate();
    const { nearest } = this.workload;
    if (2 * nearest < robot.rangeAfterCharging && this.shouldCharge()) return "s";
    if (2 * nearest >= robot.range) {
      remark?.(this.describeEnd());
      return "F";
    }
    remark?.(this.describeTrip());
    this.goal = this.targets.best(robot.range, this.shortage);
    return this.advance();
  }

  private onFloor(remark?: Remark): VacuumAction {
    const { plan, range, stranded } = this.robot;
    if (plan.cells[plan.here] > 0 && range > plan.home[plan.here]) return "s";
    if (!stranded) this.goal ??= this.nextGoal(remark);
    return this.advance();
  }

  private nextGoal(remark?: Remark): Goal {
    const { plan, range } = this.robot;
    if (--this.choicesToEstimate < 0) this.estimate();
    const goal = this.targets.best(range, this.shortage);
    if (goal && !this.shouldChargeFirst(goal)) return goal;
    remark?.(goal ? "The next work is better done on a fresh charge. Going home." : "No work is in range. Going home.");
    return (goal && this.targets.best(plan.home[plan.here], this.shortage)) ?? { cell: plan.dock, route: [] };
  }

  private advance(): VacuumAction {
    return MOVES[this.goal?.route.pop() ?? this.robot.headingHome()];
  }

  private estimate(): void {
    const { budget, plan } = this.robot;
    const weights = this.weights.shortage;
    this.workload = this.work.estimate(this.belief.mean);
    this.choicesToEstimate = LEAST_CHOICES + plan.boxArea / CELLS_PER_CHOICE;
    const load = log((1 + this.workload.battery + this.workload.beyond) / (1 + budget));
    const leaning = this.workload.open
      ? weights.open + weights.openLoad * load + weights.openBudget * log((1 + budget) / USUAL_BUDGET)
      : weights.closed + weights.closedLoad * load;
    this.shortage = Math.max(0, Math.min(1, 0.5 + leaning));
  }

  /** Charging takes time in proportion to the battery used, so only what is left after the last trip is wasted. */
  private shouldCharge(): boolean {
    const { open, farthest, battery } = this.workload;
    const wanted = Math.max(2 * farthest + 1, battery);
    return this.robot.gainsByCharging && (open || this.robot.battery < wanted);
  }

  /** Whether to go by way of the dock. Arriving with little range leaves work that must be travelled to again. */
  private shouldChargeFirst({ cell, route }: Goal): boolean {
    const { plan, range, budget, maxBattery } = this.robot;
    const { trips, pockets } = this.weights;
    const depth = plan.home[cell];
    const onTheWayHome = route.length + depth === plan.home[plan.here];
    if (onTheWayHome || budget <= range + 2 * depth) return false;
    const spare = range - route.length - depth;
    const saving = 2 * depth * (1 - spare / (maxBattery - 2 * depth));
    if (plan.home[plan.here] + depth - route.length >= (1 + trips.saving) * saving) return false;
    // A pocket that can be finished on this trip needs no second visit.
    if (this.work.pocketSize(cell) * (MOVES_PER_CELL + this.belief.mean) <= spare + pockets.slack) return false;
    // The last target in sight may show that the house ends there, and so how little charge is needed.
    return plan.cells[cell] > 0 || !this.work.isLastTarget(cell);
  }

  private describeTrip(): string {
    const { battery, open } = this.workload;
    return (
      `Setting out with range for ${this.robot.range} steps. ` +
      `The work in sight needs about ${Math.round(battery)}${open ? ", and the house may go on" : ""}.` +
      (this.shortage > 0.5 ? " The steps may not suffice, so dirt comes before tidiness." : "")
    );
  }

  private describeEnd(): string {
    if (!Number.isFinite(this.workload.nearest)) return "All within reach is clean.";
    return this.robot.chargeRate > 0
      ? "Too few steps are left for another trip."
      : "The dock does not charge, and too little range is left for another trip.";
  }
}
