import type { Command } from "commander";
import { rulesByWorld } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import { openPageFile, writePage } from "../../pages/write.js";
import { withUserSettings } from "../../system/user-error.js";
import { WORLDS } from "../../worlds/index.js";
import { examples } from "../arguments.js";
import { showPage } from "../open-page.js";
import { addPageOptions, type PageOptions } from "../page-options.js";
import { addRuleOptions, type RuleOptions, rulesGiven } from "../rule-options.js";
import { worldArgument } from "../world-argument.js";

const USUAL_PAGE = "fogwalk-play.html";

export function addPlay(program: Command): void {
  const command = program
    .command("play")
    .summary("play a world yourself, in the browser")
    .description("Play under the agent's own fog, then see the champion's game beside yours.")
    .addArgument(worldArgument("[world]"))
    .addHelpText("after", examples("fogwalk play", "fogwalk play dungeon --out dungeon.html --no-open"));
  addRuleOptions(command, WORLDS);
  addPageOptions(command, USUAL_PAGE).action(run);
}

async function run(
  world: World | undefined,
  { out = USUAL_PAGE, open, ...options }: PageOptions & RuleOptions,
): Promise<void> {
  const rules = withUserSettings(() => rulesByWorld(world ? [world] : WORLDS, rulesGiven(options)));
  writePage(openPageFile(out), { show: "play", world: world?.name, rules });
  await showPage(out, open);
}
