import type { Command } from "commander";
import { MAX_MATCH_GAMES } from "../../core/limits.js";
import { WORLDS } from "../../worlds/index.js";
import { addArenaOptions } from "../arena-options.js";
import { examples, wholeNumber } from "../arguments.js";
import { addLimitOptions } from "../limit-options.js";
import { addRuleOptions } from "../rule-options.js";
import type { MatchOptions } from "../run-match.js";
import { runMatch } from "../run-match.js";
import { worldNamed } from "../world-argument.js";

export function addMatch(program: Command): void {
  const command = program
    .command("match")
    .summary("play every agent on every map, and rank them")
    .description("Play every agent on every map, and rank them. Run again, it plays only the games that are missing.")
    .argument("<maps...>", "map files, or folders of them");
  addArenaOptions(command)
    .requiredOption("--out <folder>", "where the results go: a new folder, or an earlier match's")
    .option(
      "--seeds <count>",
      "play each map this many times, with seeds 1, 2, ...",
      wholeNumber(1, MAX_MATCH_GAMES),
      1,
    )
    .option("--seed <number>", "start from this seed", wholeNumber(0, 2 ** 52), 1)
    .option("--world <world>", "the world of every map (default: each file says)", (name) => worldNamed(name))
    .option("--outputs", "write each game's official output file too")
    .option("--json", "print the standings as JSON")
    .option("--queue <address>", "have `fogwalk worker`s play the games, through redis://host:port");
  addRuleOptions(command, WORLDS);
  addLimitOptions(command)
    .addHelpText(
      "after",
      examples(
        'fogwalk match mazes --agent champion --agent "mine=python3 bot.py" --out results',
        "fogwalk match houses --agent submissions/ --seeds 3 --outputs --out class",
      ),
    )
    .action((paths: string[], options: MatchOptions) => runMatch(paths, options, WORLDS));
}
