import { basename, join } from "node:path";
import { parse } from "csv-parse/sync";
import type { AuditOptions } from "../../core/contract/audit.js";
import { decodeText, quoted } from "../../core/text/text.js";
import { readStart } from "../../system/read.js";
import { vacuum } from "../../worlds/vacuum/index.js";
import { judgeFile } from "../judge.js";
import { type Convention, FOLDERS } from "../plugins/convention.js";
import { FOLDER_HOUSES } from "./cases.js";
import { nothingCleaned, readsAsReport } from "./judge.js";

const SUMMARY = "summary.csv";
const MOST_SUMMARY_BYTES = 2 ** 16;

/** The courses' `myrobot`. */
export const myRobot = (options: AuditOptions): Convention => ({
  arguments: [["-house_path={input}"], ["-algo_path={plugins}"]],
  extension: ".house",
  hasRequirements: true,
  maps: FOLDER_HOUSES,
  fileName: "<house>-<registered name>.txt in the working folder",
  isGame: (path, start) => !/\.(error|log|csv)$/.test(path) && readsAsReport(start),
  isWellNamed: (path, map) => RegExp(`^(${FOLDERS.input}/)?${map}(\\.house)?-[^/]+$`).test(path),
  judgeGame(map, path, execution) {
    const file = judgeFile([vacuum, map], path, execution, ["Score"], { ...options, record: path });
    // The summary is held to the score that the file gives, so that a false one is one fault and not two.
    const [, given] = /^\s*score\W+(\d+)/im.exec(execution.created.get(path) ?? "") ?? [];
    return {
      ...file,
      fruitless: nothingCleaned(file),
      cell: given ? Number(given) : file.playable ? file.game.score : undefined,
    };
  },
  summaryOf({ created, folder }) {
    const path = created.has(SUMMARY)
      ? SUMMARY
      : [...created.keys()].find((name) => /summary|\.csv$/i.test(basename(name)));
    if (path === undefined) return { source: SUMMARY, rows: [] };
    const rows = parse(decodeText(readStart(join(folder, path), MOST_SUMMARY_BYTES)), {
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      skip_records_with_error: true,
    });
    const misplaced = path === SUMMARY ? undefined : `${quoted(path)} should be ${SUMMARY} in the working folder.`;
    return { source: SUMMARY, rows, misplaced };
  },
});
