import { existsSync, statSync } from "node:fs";
import { parse } from "node:path";
import type { Command } from "commander";
import { writeGames } from "../../pages/games.js";
import { writeReport } from "../../pages/report.js";
import { UserError } from "../../system/user-error.js";
import { WORLDS } from "../../worlds/index.js";
import { examples } from "../arguments.js";
import { addPageOptions, type PageOptions, showPage } from "../page.js";
import { addRuleOptions, type RuleOptions, rulesGiven } from "../rule-options.js";
import { warn } from "../terminal.js";

export function addView(program: Command): void {
  const command = program
    .command("view")
    .summary("see a map, a game or a match in the browser")
    .description("Write a page that needs no server and no network, and open it.")
    .argument("<files...>", "one replay or two; a map, alone or with one or two output files; or a match's folder")
    .addHelpText(
      "after",
      examples(
        "fogwalk view game.json",
        "fogwalk view mine.json champion.json --out both.html --no-open",
        "fogwalk view garden.maze moves.txt",
        "fogwalk view results",
      ),
    );
  addRuleOptions(command, WORLDS);
  addPageOptions(command, "<last file's name>.html here, or a match's report.html").action(run);
}

async function run(paths: string[], { out, open, ...options }: PageOptions & RuleOptions): Promise<void> {
  const rules = rulesGiven(options);
  const [first] = paths;
  if (paths.length === 1 && existsSync(first) && statSync(first).isDirectory()) {
    if (Object.keys(rules).length > 0)
      throw new UserError("A match is shown under the rules that it was played by. Leave out --rule.");
    return showPage(await writeReport(first, out), open);
  }
  const page = out ?? `${parse(paths[paths.length - 1]).name}.html`;
  for (const note of writeGames(paths, page, WORLDS, rules)) warn(note);
  return showPage(page, open);
}
