import type { JSX } from "preact";
import type { Prop } from "../../core/contract/scene.js";
import { type Cell, HEADING_NAMES, HEADINGS, type Heading, hasSide, sidesOf } from "../../core/grid/grid.js";
import { grouped } from "../../core/text/text.js";
import { headingOf } from "../../worlds/vacuum/game.js";
import { MOVES, type VacuumAction, type VacuumObservation } from "../../worlds/vacuum/house.js";
import { type VacuumTypes, vacuum } from "../../worlds/vacuum/index.js";
import { DIRT, DOCK, LOOKS, ROBOT } from "../../worlds/vacuum/looks.js";
import { Chart } from "./chart.js";
import { hiddenSize, type Pastime } from "./pastime.js";
import { Action, Playfield } from "./playfield.js";
import type { Session } from "./session.js";

class HouseChart extends Chart<VacuumAction> {
  private readonly dirt = new Map<Cell, number>();

  constructor(private readonly senses: () => VacuumObservation) {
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
    const { walls, dirt } = this.senses();
    this.dirt.set(this.place, dirt);
    for (const heading of HEADINGS) if (hasSide(sidesOf(walls), heading)) this.drawWall(heading);
  }
}

function Game({ session }: { session: Session<VacuumTypes> }): JSX.Element {
  const { game, briefing } = session.referee;
  const spent = (): boolean => game.steps === briefing.maxSteps;
  const take = (action: VacuumAction, describe: () => string): void => {
    if (spent() && action !== "F") session.tell("Your steps have run out. All that is left is to finish.");
    else session.take(action, () => (game.outcome === "dead" ? "Your battery has died." : describe()));
  };
  // An agent that made these moves would fail. It knows better, and so does the person, so they are only refused.
  function move(heading: Heading): void {
    const way = HEADING_NAMES[heading];
    if (hasSide(sidesOf(session.observation.walls), heading)) session.tell(`There is a wall to the ${way}.`);
    else if (session.observation.battery === 0) session.tell("Your battery is empty. Charge it first.");
    else
      take(MOVES[heading], () => {
        const { dirt } = session.observation;
        return `You go ${way}${game.docked ? ", onto the dock" : dirt ? `, and find ${dirt} dirt` : ""}.`;
      });
  }
  function stay(): void {
    const { dirt } = session.observation;
    take("s", () => {
      if (game.docked) return `You charge to ${session.observation.battery}.`;
      if (dirt === 0) return "There is no dirt here.";
      return dirt === 1 ? "This spot is clean." : `You clean, and ${dirt - 1} dirt is left here.`;
    });
  }
  const { battery, dirt } = session.observation;
  return (
    <Playfield
      session={session}
      scale={48}
      legend={[DOCK, DIRT]}
      facts={{
        Battery: (
          <>
            {battery} <progress value={battery} max={briefing.maxBattery} aria-hidden="true" />
          </>
        ),
        "Dirt here": dirt,
        "Steps left": grouped(briefing.maxSteps - game.steps),
      }}
      welcome="You are on your dock, fully charged. Every step away from it costs 1 battery."
      onHeading={move}
      onStay={stay}
    >
      <Action label={game.docked ? "Charge" : "Clean"} shortcut="Space" onPress={stay} />
      <Action label="Finish" shortcut="f" onPress={() => take("F", () => "You switch off.")} />
    </Playfield>
  );
}

export const vacuumPastime: Pastime<VacuumTypes> = {
  world: vacuum,
  title: "Vacuum",
  place: "house",
  emblem: ROBOT.sprite,
  goal: "Clean a house that you have never seen, and finish on your dock. You sense only the walls beside you and the dirt beneath you. Come home to charge before the battery dies.",
  ...hiddenSize(vacuum, [
    [5, 9],
    [8, 14],
    [12, 22],
  ]),
  sceneOf: (game) => new HouseChart(() => game.observation),
  Game,
};
