import { basename } from "node:path";
import { type Command, Option } from "commander";
import { grouped } from "../../core/text/text.js";
import { OutputFile } from "../../system/output-file.js";
import { UserError } from "../../system/user-error.js";
import { readHouse } from "../../worlds/vacuum/format.js";
import { vacuum } from "../../worlds/vacuum/index.js";
import {
  looksLikeReport,
  ONLY_HOUSE_IS_SHORT,
  REPORT_FORMS,
  type ReportForm,
  reportMission,
} from "../../worlds/vacuum/report.js";
import { runnerFor } from "../agent-runner.js";
import { examples } from "../arguments.js";
import { addGameOptions, type GameOptions, playSingleGame, readMapFile } from "../single-game.js";
import { say } from "../terminal.js";

export function addVacuum(program: Command): void {
  const command = program
    .command("vacuum")
    .summary("clean a house with a robot on a battery")
    .description("Clean a house, in the plain or the .house format, and write that format's report.")
    .argument("<house-file>", "the house")
    .argument("[output-file]", "the report; it replaces only an earlier one (default: output_<house-file>)")
    .addOption(new Option("--report <form>", "the form of a .house report (default: full)").choices(REPORT_FORMS))
    .addHelpText(
      "after",
      examples("fogwalk vacuum flat.house", "fogwalk vacuum flat.house report.txt --agent baseline --replay game.json"),
    );
  addGameOptions(command, vacuum).action(run);
}

async function run(
  housePath: string,
  outputPath: string | undefined,
  options: GameOptions & { report?: ReportForm },
): Promise<void> {
  const house = await readMapFile(housePath, readHouse);
  if (!house) return;
  if (options.report === "short" && house.format !== "house") throw new UserError(ONLY_HOUSE_IS_SHORT);
  const world: typeof vacuum = { ...vacuum, report: (game, write) => reportMission(game, write, options.report) };
  const reportPath = outputPath ?? `output_${basename(housePath)}`;
  const runner = await runnerFor(vacuum, options, [housePath, reportPath]);
  const replaceable = { name: "an earlier report", recognises: looksLikeReport };
  const output = new OutputFile(reportPath, replaceable);
  const game = await playSingleGame(world, house, runner, options, output);
  say(`${vacuum.explain(game)}\nScore: ${grouped(game.score)} (lower is better). The report is in ${output.path}`);
}
