#!/usr/bin/env node
import { Command } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { UserError } from "../system/user-error.js";
import { examples } from "./arguments.js";
import { addAgent } from "./commands/agent.js";
import { addCheck } from "./commands/check.js";
import { addDungeon } from "./commands/dungeon.js";
import { addGenerate } from "./commands/generate.js";
import { addGrade } from "./commands/grade.js";
import { addInit } from "./commands/init.js";
import { addMatch } from "./commands/match.js";
import { addMaze } from "./commands/maze.js";
import { addPlay } from "./commands/play.js";
import { addVacuum } from "./commands/vacuum.js";
import { addView } from "./commands/view.js";
import { addWorker } from "./commands/worker.js";
import { endWhenOutputFails, warn, withoutPasswords } from "./terminal.js";

// Every command's file is loaded for every run, so each imports what is slow to load only in its action.
const COMMANDS = [
  addMaze,
  addVacuum,
  addDungeon,
  addAgent,
  addInit,
  addGenerate,
  addMatch,
  addWorker,
  addView,
  addPlay,
  addCheck,
  addGrade,
];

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
for (const add of COMMANDS) add(program);

endWhenOutputFails();
program.parseAsync().catch((error: unknown) => {
  // A refusal by the system, such as a full disk, is the user's to mend too. Anything else is our fault.
  if (!(error instanceof UserError || (error instanceof Error && "syscall" in error))) throw error;
  warn(error.message);
  process.exitCode = 1;
});
