import { basename } from "node:path";
import { worldOfFile } from "../core/contract/lookup.js";
import type { World } from "../core/contract/world.js";
import { describeProblem, type Problem } from "../core/text/problem.js";
import { grouped, visible } from "../core/text/text.js";
import { withOutputText } from "../grading/output-text.js";
import { describeFinding } from "../grading/show.js";
import { readText } from "../system/read.js";
import { UserError } from "../system/user-error.js";
import { type RuleOptions, rulesFor } from "./rule-options.js";
import { openReplayFile, saveReplay } from "./single-game.js";
import { say, warn } from "./terminal.js";

export interface CheckOptions extends RuleOptions {
  readonly world?: World;
  readonly json?: boolean;
  readonly replay?: string;
}

export function checkFile(worlds: readonly World[], mapPath: string, outputPath: string, options: CheckOptions): void {
  const text = readText(mapPath);
  const world = options.world ?? worldOfFile(worlds, mapPath, text);
  if (!world) throw new UserError(`${mapPath} is not a map of any world. Give the map first, then the output file.`);
  const audit = world.audit?.bind(world);
  if (!audit) throw new UserError(`The ${world.name} has no output file to check.`);
  const parsed = world.parse(text);
  const describe = (problem: Problem): string => describeProblem(mapPath, problem).replace(/[^\n]+/g, visible);
  if (!parsed.ok) throw new UserError(parsed.problems.map(describe).join("\n"));
  for (const warning of parsed.warnings) warn(describe(warning));

  const rules = rulesFor(world, options);
  const replayFile = openReplayFile(options.replay, outputPath);
  const { finding, game, ending, replay } = withOutputText(outputPath, (output) =>
    audit(parsed.map, output, { record: replayFile && basename(outputPath), rules }),
  );
  if (replayFile && replay) saveReplay(replayFile, replay);

  process.exitCode = finding ? 1 : 0;
  if (options.json) say(JSON.stringify({ ok: !finding, world: world.name, ending, finding }, undefined, 2));
  else if (finding) say(describeFinding(outputPath, finding).join("\n"));
  else say(`${visible(outputPath)} is true. ${world.explain(game)}\nScore: ${grouped(game.score)} (lower is better).`);
}
