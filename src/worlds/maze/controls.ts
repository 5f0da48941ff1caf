import type { Controls } from "../../core/contract/controls.js";
import { START } from "../../core/contract/looks.js";
import { BUMP, type Prop } from "../../core/contract/scene.js";
import { type Cell, HEADING_NAMES } from "../../core/grid/grid.js";
import { DeadReckoningScene } from "../../core/play/dead-reckoning.js";
import { hiddenSizeForm } from "../../core/play/hidden-size.js";
import { grouped } from "../../core/text/text.js";
import { headingOf, type MazeGame } from "./game.js";
import { FAMILIES, generateMaze } from "./generator.js";
import { BOOKMARK, LOOKS, TREASURE } from "./looks.js";
import { type MazeAction, MOVES } from "./maze.js";
import type { MazeTypes } from "./world.js";

class ExploredMaze extends DeadReckoningScene<MazeAction> {
  private readonly bookmarks = new Map<Cell, number>();
  private placed = 0;

  constructor(private readonly game: Pick<MazeGame, "observation" | "won">) {
    super(LOOKS);
  }

  propsAt(cell: Cell): Prop[] {
    if (this.game.won && cell === this.place) return [{ look: TREASURE }];
    const count = this.bookmarks.get(cell);
    if (count) return [{ look: BOOKMARK, count }];
    return cell === this.origin ? [{ look: START }] : [];
  }

  protected update(action: MazeAction): void {
    if (action === "B") {
      this.bookmarks.set(this.place, ++this.placed);
      return;
    }
    const { wall, bookmark } = this.game.observation;
    this.heading = headingOf(action);
    if (wall) {
      this.drawWall(this.heading);
      this.event = { kind: BUMP, text: "Hit a wall" };
    } else {
      this.walk(this.heading);
      this.bookmarks.set(this.place, bookmark);
    }
  }
}

export const controls: Controls<MazeTypes> = {
  mapNoun: "maze",
  emblem: TREASURE.sprite,
  goal: "Find the treasure in as few steps as you can. The maze wraps at its borders, and nothing tells you when: only a bookmark can show that you have been somewhere before.",
  form: hiddenSizeForm(FAMILIES, generateMaze, { short: [6, 13], medium: [11, 21], long: [17, 35] }),
  scale: 44,
  moves: MOVES,
  watch: (game) => new ExploredMaze(game),
  legend: () => [START, BOOKMARK],
  facts: (game) => [
    { name: "Steps", value: grouped(game.steps) },
    { name: "Bookmark", value: game.bookmarkAt(game.cell) || "none" },
  ],
  commands: () => [{ label: "Bookmark", key: "b", action: "B" }],
  repeats: (action, { observation }) => action !== "B" && !observation.wall,
  welcome: () => "You feel your way in the dark. Walls show only when you hit them.",
  narrate(action, _before, game) {
    if (action === "B") return `You leave bookmark ${game.bookmarkAt(game.cell)}.`;
    const { wall, bookmark } = game.observation;
    const way = HEADING_NAMES[headingOf(action)];
    if (game.won) return "You have found the treasure!";
    if (wall) return `You hit a wall to the ${way}.`;
    return bookmark ? `You go ${way}, and find bookmark ${bookmark}.` : `You go ${way}.`;
  },
  describe: (action) => (action === "B" ? "leave a bookmark" : `move ${HEADING_NAMES[headingOf(action)]}`),
};
