import type { Command } from "commander";
import { runMatch } from "../../arena/match/run-match.js";
import type { World } from "../../core/contract/world.js";
import { MAX_MATCH_GAMES } from "../../core/limits.js";
import { luckAdvice } from "../../core/results/comparison-text.js";
import { writeReport } from "../../pages/report.js";
import { WORLDS } from "../../worlds/index.js";
import { EVERY_TREASURE } from "../../worlds/maze/every-treasure.js";
import { type ArenaOptions, addArenaOptions, jobsFrom } from "../arena-options.js";
import { examples, wholeNumber } from "../arguments.js";
import { changeText } from "../comparison-tables.js";
import { addLimitOptions, type LimitOptions, limitsFrom } from "../limit-options.js";
import { Progress } from "../progress.js";
import { addRuleOptions, type RuleOptions, rulesGiven } from "../rule-options.js";
import { standingsJson, standingsText } from "../standings-table.js";
import { say } from "../terminal.js";
import { worldNamed } from "../world-argument.js";

interface MatchOptions extends ArenaOptions, LimitOptions, RuleOptions {
  readonly out: string;
  readonly seeds: number;
  readonly seed: number;
  readonly orientations?: boolean;
  readonly everyTreasure?: boolean;
  readonly resume?: boolean;
  readonly again?: readonly string[];
  readonly world?: World;
  readonly outputs?: boolean;
  readonly log?: boolean;
  readonly json?: boolean;
  readonly queue?: string;
}

export function addMatch(program: Command): void {
  const command = program
    .command("match")
    .summary("play every agent on every map, and rank them")
    .description(
      "Play every agent on every map, and rank them. Run again, it keeps the games of built-in and sandboxed agents that have not changed.",
    )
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
    .option("--orientations", "play each map in its eight turns and mirror images, and score the mean")
    .option("--every-treasure", "score each maze by the mean over every place where its treasure could lie")
    .option("--resume", "keep the stored games of agents outside the sandbox, on your word that they have not changed")
    .option(
      "--again <label>",
      "play this agent again in any case; repeatable",
      (label: string, labels: string[] = []) => [...labels, label],
    )
    .option("--world <world>", "the world of every map (default: each file says)", (name) => worldNamed(name))
    .option("--outputs", "write each game's official output file too")
    .option("--log", "keep each outside agent's standard error in its replays, by step")
    .option("--json", "print the standings as JSON")
    .option("--queue <address>", "have `fogwalk worker`s play the games, through redis://host:port");
  addRuleOptions(command, WORLDS);
  addLimitOptions(command)
    .addHelpText(
      "after",
      examples(
        'fogwalk match mazes --agent champion --agent "mine=python3 bot.py" --every-treasure --out results',
        "fogwalk match houses --agent submissions/ --seeds 3 --outputs --out class",
      ),
    )
    .action(run);
}

async function run(maps: string[], options: MatchOptions): Promise<void> {
  const progress = new Progress();
  const result = await runMatch(
    {
      ...options,
      worlds: WORLDS,
      maps,
      agents: options.agent,
      seeds: Array.from({ length: options.seeds }, (_, index) => options.seed + index),
      rules: { ...rulesGiven(options), ...(options.everyTreasure && EVERY_TREASURE) },
      limits: limitsFrom(options),
      jobs: jobsFrom(options),
    },
    progress,
  );
  try {
    progress.tell(`The results are in ${options.out}, and the report is ${await writeReport(options.out)}`);
  } finally {
    // Last, because a closed pipe ends the command.
    const advice = luckAdvice(result.scoreboard.lineup, WORLDS);
    const verdicts = result.changes.map((change) => changeText(options.out, change.agent, change, advice));
    say(options.json ? standingsJson(result) : [standingsText(result.scoreboard), ...verdicts].join("\n\n"));
  }
}
