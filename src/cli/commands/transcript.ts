import type { Command } from "commander";
import { MAX_REPLAY_BYTES, MAX_REPLAY_STEPS } from "../../core/limits.js";
import { readReplay } from "../../core/play/replay-reader.js";
import { transcriptOf } from "../../core/play/transcript.js";
import { describeProblem } from "../../core/text/problem.js";
import { grouped } from "../../core/text/text.js";
import { readText } from "../../system/read.js";
import { UserError } from "../../system/user-error.js";
import { WORLDS } from "../../worlds/index.js";
import { examples } from "../arguments.js";
import { printLines, warn } from "../terminal.js";

export function addTranscript(program: Command): void {
  program
    .command("transcript")
    .summary("print the lines that an agent was sent, for a debugger")
    .description(
      "Print the protocol lines that a replay's agent was sent. Given them as input, it plays that very game.",
    )
    .argument("<replay>", "from --replay, a hunt or a match's folder")
    .addHelpText("after", examples("fogwalk transcript game.json > game.txt", 'gdb ./bot -ex "run < game.txt"'))
    .action(run);
}

async function run(path: string): Promise<void> {
  const opened = readReplay(readText(path, MAX_REPLAY_BYTES), WORLDS);
  if (!opened.ok) throw new UserError(describeProblem(path, opened.problems[0]));
  const { agentSeed, cut } = opened.replay;
  if (agentSeed === undefined)
    warn(`${path} does not hold the agent's seed, so the seed in the start line may be wrong.`);
  if (cut) warn(`${path} holds only the first ${grouped(MAX_REPLAY_STEPS)} steps of its game.`);
  const lines = await printLines(process.stdout, transcriptOf(opened));
  if (lines === 0) warn("The game was over before its first turn, so the agent was sent nothing.");
}
