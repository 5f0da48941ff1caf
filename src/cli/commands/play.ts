import type { Command } from "commander";
import { examples } from "../arguments.js";
import { addMapPage } from "../page.js";

export function addPlay(program: Command): void {
  const command = program
    .command("play")
    .summary("play a world or a map yourself, in the browser")
    .description("Play with only what an agent can sense, then see the champion's game beside yours.")
    .addHelpText(
      "after",
      examples("fogwalk play", "fogwalk play garden.maze", "fogwalk play dungeon --out dungeon.html --no-open"),
    );
  addMapPage(command, "play");
}
