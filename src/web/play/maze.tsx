import type { JSX } from "preact";
import { START } from "../../core/contract/looks.js";
import type { Prop } from "../../core/contract/scene.js";
import { type Cell, HEADING_NAMES, type Heading } from "../../core/grid/grid.js";
import { grouped } from "../../core/text/text.js";
import { headingOf } from "../../worlds/maze/game.js";
import { type MazeTypes, maze } from "../../worlds/maze/index.js";
import { BOOKMARK, LOOKS, TREASURE } from "../../worlds/maze/looks.js";
import { type MazeAction, type MazeObservation, MOVES } from "../../worlds/maze/maze.js";
import { actorOf } from "../timeline/frame.js";
import { Chart } from "./chart.js";
import { hiddenSize, type Pastime } from "./pastime.js";
import { Action, Playfield } from "./playfield.js";
import type { Session } from "./session.js";

class MazeChart extends Chart<MazeAction> {
  private readonly bookmarks = new Map<Cell, number>();
  private placed = 0;

  constructor(private readonly senses: () => MazeObservation) {
    super(LOOKS);
  }

  propsAt(cell: Cell): Prop[] {
    const count = this.bookmarks.get(cell);
    if (count) return [{ look: BOOKMARK, count }];
    return cell === this.origin ? [{ look: START }] : [];
  }

  protected update(action: MazeAction): void {
    if (action === "B") {
      this.bookmarks.set(this.place, ++this.placed);
      return;
    }
    const { wall, bookmark } = this.senses();
    this.heading = headingOf(action);
    if (wall) {
      this.drawWall(this.heading);
      this.event = { kind: "bump", text: "Hit a wall" };
    } else {
      this.walk(this.heading);
      this.bookmarks.set(this.place, bookmark);
    }
  }
}

function Game({ session }: { session: Session<MazeTypes> }): JSX.Element {
  const { game } = session.referee;
  const move = (heading: Heading): void =>
    session.take(MOVES[heading], () => {
      const { wall, bookmark } = session.observation;
      const way = HEADING_NAMES[heading];
      if (game.won) return "You have found the treasure!";
      if (wall) return `You hit a wall to the ${way}.`;
      return bookmark ? `You go ${way}, and find bookmark ${bookmark}.` : `You go ${way}.`;
    });
  const bookmarkHere = (): number => session.tracker.countAt(actorOf(session.tracker.now()));
  const mark = (): void => session.take("B", () => `You leave bookmark ${bookmarkHere()}.`);
  return (
    <Playfield
      session={session}
      scale={44}
      legend={[START, BOOKMARK]}
      facts={{ Steps: grouped(game.steps), Bookmark: bookmarkHere() || "none" }}
      welcome="You feel your way in the dark. Walls show only when you hit them."
      onHeading={move}
      onStay={mark}
    >
      <Action label="Bookmark" shortcut="b" onPress={mark} />
      <Action label="Give up" shortcut="q" onPress={() => session.giveUp()} />
    </Playfield>
  );
}

export const mazePastime: Pastime<MazeTypes> = {
  world: maze,
  title: "Maze",
  place: "maze",
  emblem: TREASURE.sprite,
  goal: "Find the treasure in as few steps as you can. The maze wraps at its borders, and nothing tells you when: only a bookmark can show that you have been somewhere before.",
  ...hiddenSize(maze, [
    [6, 13],
    [11, 21],
    [17, 35],
  ]),
  sceneOf: (game) => new MazeChart(() => game.observation),
  Game,
};
