import { resolveEntrants } from "../arena/agents/entrant.js";
import { DEFAULT_LIMITS } from "../arena/agents/limits.js";
import { hunt } from "../arena/hunt/hunt.js";
import { checkFaultFolder, type SavedFault, saveFault } from "../arena/hunt/save.js";
import type { ReportingWorld } from "../core/contract/audit.js";
import type { Replay } from "../core/contract/replay.js";
import { printRules } from "../core/contract/rules.js";
import { counted, grouped } from "../core/text/text.js";
import { shellLine } from "../system/shell.js";
import { UserError } from "../system/user-error.js";
import { jobsFrom } from "./arena-options.js";
import { type LimitOptions, limitsFrom } from "./limit-options.js";
import { Progress } from "./progress.js";
import { type RuleOptions, rulesFor } from "./rule-options.js";
import { say } from "./terminal.js";

export interface HuntFlags extends LimitOptions, RuleOptions {
  readonly agent: string;
  readonly out: string;
  readonly games: number;
  readonly seed: number;
  readonly jobs?: number;
  readonly sandbox?: boolean;
}

const indented = (text: string): string => text.replace(/\n$/, "").replace(/^(?=.)/gm, "  ");

export async function runHunt(world: ReportingWorld, flags: HuntFlags): Promise<void> {
  const rules = rulesFor(world, flags);
  checkFaultFolder(flags.out);
  const [entrant, ...others] = await resolveEntrants([flags.agent], [world], {
    sandbox: flags.sandbox,
    hide: [flags.out],
  });
  if (others.length > 0) throw new UserError(`${flags.agent} holds ${others.length + 1} plug-ins. Name one.`);
  const progress = new Progress();
  progress.start(0, flags.games);
  const shown: SavedFault[] = [];
  const { games, faults } = await hunt(
    { ...flags, world, entrant, rules, limits: limitsFrom(flags), jobs: jobsFrom(flags) },
    {
      onGame: progress.advance,
      onSearched({ faults }) {
        progress.stop();
        if (faults.length === 0) return;
        process.exitCode = 1;
        progress.tell(`Shrinking ${counted(faults.length, "fault")}…`);
      },
      onShrunk({ smallest, minimal }, { games }) {
        const saved = saveFault(flags.out, world, smallest, shown);
        shown.push(saved);
        const paragraphs = [
          `Fault ${shown.length}: ${smallest.kind}, in ${counted(games, "game")}`,
          indented(smallest.message),
          `  ${minimal ? "A smallest map" : "The smallest map that shrinking had time for"}, ${saved.map}:`,
          indented(indented(smallest.replay.map.replace(/^\n/, ""))),
          `  Play it again, or watch it:\n${indented(indented(commandsFor(world, flags, saved, smallest.replay)))}`,
        ];
        say(`${paragraphs.join("\n\n")}\n`);
      },
    },
  ).finally(() => progress.stop());
  const early = games < flags.games ? ` Mend them to go on to the other ${grouped(flags.games - games)}.` : "";
  say(
    `Found ${faults.length > 0 ? counted(faults.length, "fault") : "no fault"} in ${counted(games, "game")}.${early}`,
  );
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
