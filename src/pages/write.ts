import { packagePath } from "../system/installation.js";
import { OutputFile } from "../system/output-file.js";
import { readText } from "../system/read.js";
import { ADVICE, attempt, MachineError } from "../system/user-error.js";
import { DATA_ID, type PageData } from "../web/page-data.js";

/** Written in pieces, which never part a character, a large page is not copied whole. */
const PIECE = /.{1,8192}/gsu;

const looksLikePage = (start: string): boolean => start.includes('<meta name="generator" content="fogwalk">');

/** Throws a `UserError` at once where the path is bad, or holds anything but an earlier page. */
export function openPageFile(path: string): OutputFile {
  try {
    return new OutputFile(path, { name: "an earlier fogwalk page", recognises: looksLikePage });
  } catch (error) {
    if (!(error instanceof MachineError && error.advice === ADVICE.EROFS)) throw error;
    throw new MachineError(error.reason, "Give --out a place that can be written to.");
  }
}

export function writePage(file: OutputFile, data: PageData): void {
  const template = readText(packagePath("dist", "page.html"));
  const tag = `id="${DATA_ID}">`;
  const hole = template.indexOf(tag) + tag.length;
  file.write(template.slice(0, hole));
  const json = attempt("fit so much in one page", () => JSON.stringify(data));
  // With no "<" in it, no text of a user's can end the element or begin a comment.
  for (const [piece] of json.matchAll(PIECE)) file.write(piece.replaceAll("<", "\\u003c"));
  file.write(template.slice(hole));
  file.commit();
}
