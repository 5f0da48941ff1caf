#!/usr/bin/env node
import { Command } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { UserError } from "../system/user-error.js";
import { examples } from "./arguments.js";
import { endWhenOutputFails, warn, withoutPasswords } from "./terminal.js";

const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  maze: async () => (await import("./commands/maze.js")).addMaze,
  vacuum: async () => (await import("./commands/vacuum.js")).addVacuum,
  dungeon: async () => (await import("./commands/dungeon.js")).addDungeon,
  agent: async () => (await import("./commands/agent.js")).addAgent,
  init: async () => (await import("./commands/init.js")).addInit,
  generate: async () => (await import("./commands/generate.js")).addGenerate,
  match: async () => (await import("./commands/match.js")).addMatch,
  hunt: async () => (await import("./commands/hunt.js")).addHunt,
  transcript: async () => (await import("./commands/transcript.js")).addTranscript,
  compare: async () => (await import("./commands/compare.js")).addCompare,
  worker: async () => (await import("./commands/worker.js")).addWorker,
  view: async () => (await import("./commands/view.js")).addView,
  play: async () => (await import("./commands/play.js")).addPlay,
  edit: async () => (await import("./commands/edit.js")).addEdit,
  check: async () => (await import("./commands/check.js")).addCheck,
  grade: async () => (await import("./commands/grade.js")).addGrade,
  class: async () => (await import("./commands/class.js")).addClass,
};

const program = new Command("fogwalk")
  .description("A workbench for agents that cannot see the map.")
  .version(packageJson.version)
  .enablePositionalOptions()
  .configureOutput({ outputError: (message, write) => write(withoutPasswords(message)) })
  .showHelpAfterError("(Add --help to see how it is used.)")
  .addHelpText(
    "after",
    examples("fogwalk maze garden.maze moves.txt", "fogwalk vacuum flat.house", "fogwalk dungeon 4 6 6 30 true 5"),
  );

async function main(): Promise<void> {
  // Loading takes most of a short run, so all commands are loaded only for the general help or a mistyped name.
  const [name] = process.argv.slice(2);
  for (const load of Object.hasOwn(COMMANDS, name) ? [COMMANDS[name]] : Object.values(COMMANDS))
    (await load())(program);
  await program.parseAsync();
}

endWhenOutputFails();
main().catch((error: unknown) => {
  // A refusal by the system, such as a full disk, is the user's to mend too. Anything else is our fault.
  if (!(error instanceof UserError || (error instanceof Error && "syscall" in error))) throw error;
  warn(error.message);
  process.exitCode = 1;
});
