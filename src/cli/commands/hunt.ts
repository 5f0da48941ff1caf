import type { Command } from "commander";
import { resolveEntrants } from "../../arena/agents/entrant.js";
import { DEFAULT_LIMITS } from "../../arena/agents/limits.js";
import { findFaults, type ShrunkFault, shrinkFault } from "../../arena/hunt/hunt.js";
import { checkFaultFolder, type SavedFault, saveFault } from "../../arena/hunt/save.js";
import { DEFAULT_GAMES, testCases } from "../../arena/hunt/test-cases.js";
import { Runner, type TestCase } from "../../arena/runner.js";
import type { ReportingWorld } from "../../core/contract/audit.js";
import type { Replay } from "../../core/contract/replay.js";
import { printRules } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import { MAX_JOBS, MAX_MATCH_GAMES } from "../../core/limits.js";
import { counted, grouped } from "../../core/text/text.js";
import { shellLine } from "../../system/shell.js";
import { UserError } from "../../system/user-error.js";
import { WORLDS } from "../../worlds/index.js";
import { jobsFrom } from "../arena-options.js";
import { examples, wholeNumber } from "../arguments.js";
import { addLimitOptions, addSandboxOption, type LimitOptions, limitsFrom } from "../limit-options.js";
import { Progress } from "../progress.js";
import { addRuleOptions, type RuleOptions, rulesFor } from "../rule-options.js";
import { say } from "../terminal.js";
import { worldArgument } from "../world-argument.js";

export function addHunt(program: Command): void {
  const command = program
    .command("hunt")
    .summary("look for small maps on which an agent goes wrong")
    .description(
      "Try an agent on ordinary, hard and very small maps, and shrink each map that shows a fault to a smallest one. " +
        "The exit status is 1 if there was a fault.",
    )
    .addArgument(worldArgument())
    .requiredOption("--agent <[label=]agent>", "a built-in name, a command, a module, a .cpp file or a plug-in")
    .option("--out <folder>", "where each fault's map and replay go", "faults")
    .option("--games <number>", `how many maps to try (default: ${DEFAULT_GAMES})`, wholeNumber(1, MAX_MATCH_GAMES))
    .option("--seed <number>", "decides the maps", wholeNumber(), 1)
    .option("--jobs <number>", "how many games to play at once (default: one for each core)", wholeNumber(1, MAX_JOBS));
  addRuleOptions(command, WORLDS);
  addLimitOptions(addSandboxOption(command))
    .addHelpText(
      "after",
      examples(
        'fogwalk hunt vacuum --agent "python3 bot.py"',
        "fogwalk hunt maze --agent bot.ts --games 10000 --seed 2",
      ),
    )
    .action((world: World, flags: HuntFlags) => runHunt(world, flags));
}

interface HuntFlags extends LimitOptions, RuleOptions {
  readonly agent: string;
  readonly out: string;
  readonly games?: number;
  readonly seed: number;
  readonly jobs?: number;
  readonly sandbox?: boolean;
}

/** The length of a default hunt where each game needs a new interpreter. */
const GAMES_APART = 200;

const indented = (text: string): string => text.replace(/\n$/, "").replace(/^(?=.)/gm, "  ");

async function runHunt(world: ReportingWorld, flags: HuntFlags): Promise<void> {
  const rules = rulesFor(world, flags);
  checkFaultFolder(flags.out);
  const [entrant, ...others] = await resolveEntrants([flags.agent], [world], {
    sandbox: flags.sandbox,
    hide: [flags.out],
  });
  if (others.length > 0) throw new UserError(`${flags.agent} holds ${others.length + 1} plug-ins. Name one.`);
  const runner = new Runner({ world, entrant, rules, limits: limitsFrom(flags), jobs: jobsFrom(flags) });
  const progress = new Progress();
  let planned = flags.games ?? DEFAULT_GAMES;
  function* cases(): Generator<TestCase> {
    let count = 0;
    for (const testCase of testCases(world, flags.seed, planned)) {
      if (count++ >= planned) return;
      yield testCase;
    }
  }
  let told = false;
  function onGame(): void {
    progress.advance();
    if (runner.persistent || told) return;
    told = true;
    if (flags.games === undefined && entrant.kind !== "plug-in" && entrant.kind !== "c++") planned = GAMES_APART;
    progress.tell(
      `${entrant.label} plays differently when one process plays several games, so each game gets its own. For a ` +
        'faster and longer hunt, have it start afresh at each "start" line, and take its random numbers from that seed.',
    );
  }
  try {
    progress.start(0, planned);
    const { games, faults } = await findFaults(runner, cases(), onGame).finally(() => progress.stop());
    const unable = faults.find(({ first }) => first.kind === "cannot-start");
    if (unable) throw new UserError(`The agent ${entrant.label} cannot play. ${unable.first.message}`);
    if (faults.length > 0) {
      process.exitCode = 1;
      progress.tell(`Shrinking ${counted(faults.length, "fault")}…`);
    }
    // Each is shown as soon as it is shrunk, so that Ctrl-C loses none.
    const shown: SavedFault[] = [];
    for (const fault of faults) {
      const shrunk = await shrinkFault(runner, fault);
      const saved = saveFault(flags.out, world, shrunk.smallest, shown);
      const heading = `Fault ${shown.push(saved)}: ${shrunk.smallest.kind}, in ${counted(fault.games, "game")}`;
      say(
        `${heading}\n\n${indented(describe(shrunk, saved, commandsFor(world, flags, saved, shrunk.smallest.replay)))}\n`,
      );
    }
    const early = games < planned ? ` Mend them to go on to the other ${grouped(planned - games)}.` : "";
    say(
      `Found ${faults.length > 0 ? counted(faults.length, "fault") : "no fault"} in ${counted(games, "game")}.${early}`,
    );
  } finally {
    await runner.close();
  }
}

function describe({ smallest, minimal, repeats }: ShrunkFault, saved: SavedFault, commands: string): string {
  const chance =
    repeats &&
    `It does not always repeat: it came in ${repeats.times} of ${repeats.trials} more games on this map. ` +
      'Take random numbers only from the seed in the "start" line, and every game repeats.';
  return [
    smallest.message,
    `${minimal ? "A smallest map" : "The smallest map that was found"}, ${saved.map}:`,
    indented(smallest.replay.map.replace(/^\n/, "")),
    ...(chance ? [chance] : []),
    `Play it again, or watch it:\n${indented(commands)}`,
  ].join("\n\n");
}

function commandsFor(
  world: ReportingWorld,
  flags: HuntFlags,
  saved: SavedFault,
  { seed, agentSeed, rules }: Replay,
): string {
  const limits = limitsFrom(flags);
  const limitFlags = {
    startup: "--startup-timeout",
    step: "--step-timeout",
    game: "--game-timeout",
    memory: "--memory-limit",
  };
  const changed = (["startup", "step", "game", "memory"] as const).filter((key) => limits[key] !== DEFAULT_LIMITS[key]);
  const again = [
    ...[world.name, saved.map, ...(world.report ? [saved.output] : [])],
    ...["--agent", flags.agent, "--seed", seed, "--agent-seed", agentSeed],
    ...(flags.sandbox ? ["--sandbox"] : []),
    ...printRules(rules).flatMap((rule) => ["--rule", rule]),
    ...changed.flatMap((key) => [limitFlags[key], limits[key]]),
  ];
  return [again, ["view", saved.replay]].map((words) => shellLine(["fogwalk", ...words.map(String)])).join("\n");
}
