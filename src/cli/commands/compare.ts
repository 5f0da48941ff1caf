import type { Command } from "commander";
import { compareInFolder } from "../../arena/match/compare.js";
import { WORLDS } from "../../worlds/index.js";
import { examples } from "../arguments.js";
import { comparisonJson, comparisonText } from "../comparison-tables.js";
import { say } from "../terminal.js";

export function addCompare(program: Command): void {
  program
    .command("compare")
    .summary("tell whether one agent of a match is better than another, and why")
    .description("Tell from their games on the same maps whether A is better than B, and where the difference lies.")
    .argument("<folder>", "a match's folder")
    .argument("<A>", "an agent's label")
    .argument("[B]", "another's (default: A's previous version)")
    .option("--json", "print it as JSON")
    .addHelpText("after", examples("fogwalk compare results mine champion", "fogwalk compare results mine"))
    .action((folder: string, a: string, b: string | undefined, { json }: { json?: boolean }) => {
      const comparison = compareInFolder(folder, a, b, WORLDS);
      say(json ? comparisonJson(comparison) : comparisonText(comparison));
    });
}
