import { packagePath } from "../system/installation.js";
import { OutputFile } from "../system/output-file.js";
import { readText } from "../system/read.js";
import { attempt } from "../system/user-error.js";
import { DATA_ID, type PageData } from "../web/page-data.js";

const looksLikePage = (start: string): boolean => start.includes('<meta name="generator" content="fogwalk">');

/** Throws a `UserError` at once where the path is bad, or holds anything but an earlier page. */
export const openPageFile = (path: string): OutputFile =>
  new OutputFile(path, { name: "an earlier fogwalk page", recognises: looksLikePage });

export function writePage(file: OutputFile, data: PageData): void {
  const template = readText(packagePath("dist", "page.html"));
  const tag = `id="${DATA_ID}">`;
  const hole = template.indexOf(tag) + tag.length;
  file.write(template.slice(0, hole));
  // With no "<" in it, no text of a user's can end the element or begin a comment.
  file.write(attempt("fit so much in one page", () => JSON.stringify(data).replaceAll("<", "\\u003c")));
  file.write(template.slice(hole));
  file.commit();
}
