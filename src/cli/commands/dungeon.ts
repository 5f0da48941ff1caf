import type { Command } from "commander";
import { dungeon } from "../../worlds/dungeon/index.js";
import { examples } from "../arguments.js";
import { playDungeon } from "../dungeon-game.js";
import { addGameOptions } from "../single-game.js";

const SETTINGS = `
Settings:
  rows, cols         4 or more each
  interconnectivity  how many passages there are beyond the fewest that join every place
  percent            the share of caves with gems, and of places with an arrow: 0 to 100
  wrap               true or false: whether passages may cross the borders
  otyughs            how many monsters; 0 makes it a treasure hunt, with the whole map shown`;

export function addDungeon(program: Command): void {
  const command = program
    .command("dungeon")
    .summary("play a dungeon of caves, gems and Otyughs")
    .description("Show two example runs, then play a dungeon. You play, unless --agent is given.")
    .usage(
      "[options] <rows> <cols> <interconnectivity> <percent> <wrap> <otyughs>\n       fogwalk dungeon [options] <file>",
    )
    .argument("[settings...]", "the six settings, or one .dungeon file")
    .option("--no-demo", "skip the two example runs")
    .addHelpText("after", SETTINGS)
    .addHelpText(
      "after",
      examples(
        "fogwalk dungeon 4 6 6 30 true 5",
        "fogwalk dungeon 6 8 4 40 false 0 --no-demo",
        "fogwalk dungeon lair.dungeon --agent champion --replay game.json",
      ),
    );
  addGameOptions(command, dungeon, "the same seed gives the same dungeon and luck (default: a new one)").action(
    playDungeon,
  );
}
