import type { Spectator } from "../../core/contract/game.js";
import { countSides, HEADING_NAMES, hasSide, sidesOf } from "../../core/grid/grid.js";
import { counted, grouped, listed } from "../../core/text/text.js";
import { type DungeonAction, type DungeonObservation, isTunnel, type Smell } from "./dungeon.js";
import type { DungeonGame } from "./game.js";
import { distanceOf, headingOf } from "./rules.js";

const SMELL_PROSE: Record<Smell, string> = {
  none: "",
  faint: "You catch a faint, foul smell.",
  pungent: "A pungent stench fills the air.",
};

const sentences = (...parts: string[]): string => parts.filter(Boolean).join(" ");

const gemList = (each: number): string[] =>
  each > 0 ? [counted(each, "diamond"), counted(each, "ruby", "rubies"), counted(each, "sapphire")] : [];

const itemsIn = ({ diamonds, arrows }: DungeonObservation): string[] => [
  ...gemList(diamonds),
  ...(arrows > 0 ? ["an arrow"] : []),
];

const placeKind = ({ exits }: DungeonObservation): string => (isTunnel(sidesOf(exits)) ? "tunnel" : "cave");

/** An action as an order: "shoot north at distance 2". */
export function describeAction(action: DungeonAction): string {
  if (action === "p") return "pick up what lies here";
  if (action === "q") return "quit";
  const way = HEADING_NAMES[headingOf(action)];
  return action.startsWith("m") ? `move ${way}` : `shoot ${way} at distance ${distanceOf(action)}`;
}

/** What an action did, given what was sensed before it and the game after it. */
export function describeEffect(action: DungeonAction, before: DungeonObservation, game: DungeonGame): string {
  const { observation, outcome } = game;
  if (action === "q") return "You turn back.";
  if (outcome === "failed") return "That cannot be done.";
  const way = HEADING_NAMES[headingOf(action)];
  const arrival = `You go ${way} into a ${placeKind(observation)}.`;
  const daylight = outcome === "won" ? "Daylight! This is the end cave." : "";
  switch (observation.event) {
    case "bumped":
      return `There is no passage ${way}, only rock.`;
    case "picked":
      return itemsIn(before).length > 0 ? `You pick up ${listed(itemsIn(before))}.` : "There is nothing to pick up.";
    case "empty":
      return "You reach for an arrow, but your quiver is empty.";
    case "miss":
      return `Your arrow flies ${way}, and clatters on stone. A miss.`;
    case "wounded":
      return `Your arrow flies ${way}. A howl! You have wounded an Otyugh.`;
    case "killed":
      return `Your arrow flies ${way}. A last roar! You have killed an Otyugh.`;
    case "escaped":
      return sentences(arrival, "A wounded Otyugh lunges, and you escape its jaws!", daylight);
    default:
      return sentences(arrival, outcome === "eaten" ? "An Otyugh is waiting. You are eaten." : daylight);
  }
}

/** What lies here and what is smelt, a sentence each. */
export function signsIn(observation: DungeonObservation): string[] {
  const items = itemsIn(observation);
  return [items.length > 0 ? `You see ${listed(items)}.` : "", SMELL_PROSE[observation.smell]].filter(Boolean);
}

export const describeSigns = (observation: DungeonObservation): string => signsIn(observation).join(" ");

export function describePlace(observation: DungeonObservation): string {
  const sides = sidesOf(observation.exits);
  const ways = listed(HEADING_NAMES.filter((_name, heading) => hasSide(sides, heading)));
  const exits = countSides(sides) === 1 ? `The only exit is ${ways}.` : `Exits lead ${ways}.`;
  return `You are in a ${placeKind(observation)} at row ${observation.row}, column ${observation.col}. ${exits}`;
}

export function describePack(game: DungeonGame): string {
  const arrows = game.map.settings.otyughs === 0 ? [] : [game.quiver > 0 ? counted(game.quiver, "arrow") : "no arrows"];
  return `You carry ${listed([...arrows, ...(game.gems > 0 ? gemList(game.gems / 3) : ["no gems"])])}.`;
}

const RESULTS: Record<string, string> = { won: "won", eaten: "eaten", quit: "quit", exhausted: "out of actions" };

/** The result and the gems. */
export function describeEnding(game: DungeonGame): string {
  const result = `Result: ${RESULTS[game.outcome ?? ""] ?? "failed"}, after ${counted(game.steps, "action")}.`;
  return `${result}\nGems: ${listed(gemList(game.gems / 3)) || "none"} (${grouped(game.gems)} of ${grouped(game.gemsInAll)}).`;
}

/** Tells of a game that an agent plays. */
export class Narrator implements Spectator<DungeonAction> {
  private before: DungeonObservation;

  constructor(
    private readonly game: DungeonGame,
    private readonly say: (line: string) => void,
  ) {
    this.before = game.observation;
    say([describePlace(this.before), ...signsIn(this.before)].join("\n"));
  }

  follow(action: DungeonAction): void {
    const { game, before } = this;
    const now = game.observation;
    const arrived = game.outcome === undefined && (now.event === "moved" || now.event === "escaped");
    const lines = [describeEffect(action, before, game), ...(arrived ? signsIn(now) : [])];
    this.say(`  ${action.padEnd(7)}${lines.join("\n".padEnd(10))}`);
    this.before = now;
  }
}

export function explainAdventure({ outcome, steps, gems, gemsInAll }: DungeonGame): string {
  const after = `after ${counted(steps, "action")}`;
  switch (outcome) {
    case "won":
      return `The player reached the end cave ${after}, with ${grouped(gems)} of ${counted(gemsInAll, "gem")}.`;
    case "eaten":
      return `The player was eaten by an Otyugh ${after}.`;
    case "quit":
      return `The player gave up ${after}.`;
    case "exhausted":
      return `The limit of ${counted(steps, "action")} came before the end cave was found.`;
    default:
      return `The agent failed ${after}.`;
  }
}

/** A chance of death as a percentage. Only a proof gives exactly 0 or 1, so nothing else is rounded to those. */
export function describeRisk(risk: number): string {
  if (risk > 0 && risk < 0.01) return "under 1%";
  if (risk > 0.99 && risk < 1) return "over 99%";
  return `${Math.round(100 * risk)}%`;
}
