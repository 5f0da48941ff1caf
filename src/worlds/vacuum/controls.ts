import type { Controls } from "../../core/contract/controls.js";
import type { Prop } from "../../core/contract/scene.js";
import { type Cell, HEADING_NAMES, HEADINGS, hasSide, sidesOf } from "../../core/grid/grid.js";
import { DeadReckoningScene } from "../../core/play/dead-reckoning.js";
import { hiddenSizeForm } from "../../core/play/hidden-size.js";
import { grouped } from "../../core/text/text.js";
import { headingOf, type VacuumGame } from "./game.js";
import { FAMILIES, generateHouse } from "./generator.js";
import { MOVES, type VacuumAction } from "./house.js";
import { DIRT, DOCK, LOOKS, ROBOT } from "./looks.js";
import type { VacuumTypes } from "./world.js";

class ExploredHouse extends DeadReckoningScene<VacuumAction> {
  private readonly dirt = new Map<Cell, number>();

  constructor(private readonly game: Pick<VacuumGame, "observation">) {
    super(LOOKS);
    this.lookAround();
  }

  propsAt(cell: Cell): Prop[] {
    const count = this.dirt.get(cell);
    if (count) return [{ look: DIRT, count }];
    return cell === this.origin ? [{ look: DOCK }] : [];
  }

  protected update(action: VacuumAction): void {
    if (action !== "s" && action !== "F") {
      this.heading = headingOf(action);
      this.walk(this.heading);
    }
    this.lookAround();
  }

  private lookAround(): void {
    const { walls, dirt } = this.game.observation;
    this.dirt.set(this.place, dirt);
    for (const heading of HEADINGS) if (hasSide(sidesOf(walls), heading)) this.drawWall(heading);
  }
}

export const controls: Controls<VacuumTypes> = {
  mapNoun: "house",
  emblem: ROBOT.sprite,
  goal: "Clean a house that you have never seen, and finish on your dock. You sense only the walls beside you and the dirt beneath you. Come home to charge before the battery dies.",
  form: hiddenSizeForm(FAMILIES, generateHouse, { short: [5, 9], medium: [8, 14], long: [12, 22] }),
  scale: 48,
  moves: MOVES,
  watch: (game) => new ExploredHouse(game),
  facts: ({ battery, observation, map, steps }) => [
    { name: "Battery", value: battery, most: map.maxBattery },
    { name: "Dirt here", value: observation.dirt },
    { name: "Steps left", value: grouped(map.maxSteps - steps) },
  ],
  commands: ({ docked }) => [
    { label: docked ? "Charge" : "Clean", key: "Space", action: "s" },
    { label: "Finish", key: "f", action: "F", final: true },
  ],
  repeats(action, { map, cell, docked, observation: { battery, dirt } }) {
    if (action === "s" && docked) return battery < map.maxBattery;
    return (action !== "s" || dirt > 0) && battery > map.grid.manhattan(cell, map.dock) + 1;
  },
  costOfEnding(game) {
    if (game.docked) return undefined;
    const ended = game.clone();
    ended.step("F");
    return `You are not on the dock, so it adds ${grouped(ended.score - game.score)} to your score.`;
  },
  welcome: () => "You are on your dock, fully charged. Every step away from it costs 1 battery.",
  refusal(action, { steps, map, observation }) {
    if (action === "F") return undefined;
    if (steps === map.maxSteps) return "Your steps have run out. All that is left is to finish.";
    if (action === "s") return undefined;
    const heading = headingOf(action);
    if (hasSide(sidesOf(observation.walls), heading)) return `There is a wall to the ${HEADING_NAMES[heading]}.`;
    return observation.battery === 0 ? "Your battery is empty. Charge it first." : undefined;
  },
  narrate(action, before, { outcome, docked, observation: { battery, dirt } }) {
    if (outcome === "dead") return "Your battery has died.";
    if (action === "F") return "You switch off.";
    if (action !== "s") {
      const found = docked ? ", onto the dock" : dirt ? `, and find ${dirt} dirt` : "";
      return `You go ${HEADING_NAMES[headingOf(action)]}${found}.`;
    }
    if (docked) return `You charge to ${battery}.`;
    if (before.dirt === 0) return "There is no dirt here.";
    return dirt === 0 ? "This spot is clean." : `You clean, and ${dirt} dirt is left here.`;
  },
  describe(action, { docked }) {
    if (action === "F") return "finish";
    if (action === "s") return docked ? "charge" : "clean";
    return `move ${HEADING_NAMES[headingOf(action)]}`;
  },
};
