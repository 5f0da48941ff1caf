import type { Command } from "commander";
import type { World } from "../../core/contract/world.js";
import { openPageFile, writePage } from "../../pages/write.js";
import { examples } from "../arguments.js";
import { showPage } from "../open-page.js";
import { addPageOptions, type PageOptions } from "../page-options.js";
import { worldArgument } from "../world-argument.js";

const USUAL_PAGE = "fogwalk-play.html";

export function addPlay(program: Command): void {
  const command = program
    .command("play")
    .summary("play a world yourself, in the browser")
    .description("Play under the agent's own fog, then see the champion's game beside yours.")
    .addArgument(worldArgument("[world]"))
    .addHelpText("after", examples("fogwalk play", "fogwalk play dungeon --out dungeon.html --no-open"));
  addPageOptions(command, USUAL_PAGE).action(run);
}

async function run(world: World | undefined, { out = USUAL_PAGE, open }: PageOptions): Promise<void> {
  writePage(openPageFile(out), { show: "play", world: world?.name });
  await showPage(out, open);
}
