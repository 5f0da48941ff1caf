import type { Audit, AuditOptions, ReportingWorld } from "../core/contract/audit.js";
import { changedRules } from "../core/contract/rules.js";
import { worldOfFile } from "../core/contract/world.js";
import { describeProblem, type Problem } from "../core/text/problem.js";
import { grouped, visible } from "../core/text/text.js";
import { withOutputText } from "../system/output-text.js";
import { readText } from "../system/read.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { describeFault } from "./show.js";

export interface CheckOptions extends AuditOptions {
  /** The map's world, where its extension and keys do not tell. */
  readonly world?: ReportingWorld;
}

export interface Check extends Audit {
  readonly world: ReportingWorld;
  /** The map's warnings, as lines to show. */
  readonly warnings: readonly string[];
  /** The verdict in words. */
  readonly text: string;
}

/** Says whether an output file is true of a map. Throws a `UserError` where it cannot be judged. */
export function checkFile(
  worlds: readonly ReportingWorld[],
  mapPath: string,
  outputPath: string,
  options: CheckOptions,
): Check {
  const mapText = readText(mapPath);
  const world = options.world ?? worldOfFile(worlds, mapPath, mapText);
  if (!world) throw new UserError(`${mapPath} is not a map of any world. Give the map first, then the output file.`);
  const auditOf = world.audit?.bind(world);
  if (!auditOf) throw new UserError(`The ${world.name} has no output file to check.`);
  const parsed = world.parse(mapText);
  const describe = (problem: Problem): string => describeProblem(mapPath, problem).replace(/[^\n]+/g, visible);
  if (!parsed.ok) throw new UserError(parsed.problems.map(describe).join("\n"));

  const rules = withUserSettings(() => changedRules(world, options.rules));
  const audit = withOutputText(outputPath, (output) => auditOf(parsed.map, output, { record: options.record, rules }));
  const { faults, game } = audit;
  const onlyLayout = faults.every(({ part }) => part === "layout") ? ["Apart from its layout, the file is true."] : [];
  const text =
    faults.length > 0
      ? [...faults.flatMap((fault) => describeFault(outputPath, fault, audit)), ...onlyLayout].join("\n")
      : `${visible(outputPath)} is true. ${world.explain(game)}\nScore: ${grouped(game.score)} (lower is better).`;
  return { ...audit, world, warnings: parsed.warnings.map(describe), text };
}
