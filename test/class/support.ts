import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { Header } from "tar";
import { ZipFile } from "yazl";
import { fogwalk } from "../support/cli.js";
import { findTool } from "../support/tools.js";

export const lacksTools = ["cpp", "make", "cmake", "bubblewrap"].some((tool) => !findTool(tool));

/** In the place of a file's content. */
export const link = (target) => ({ target });

export const source = (name) => readFileSync(new URL(`sources/${name}`, import.meta.url), "utf8");
export const SOURCES = { "main.cpp": source("main.cpp"), "game.h": source("game.h") };
export const makefile = (recipe = "$(CXX) main.cpp -o ex1", head = "") => `${head}\nex1: main.cpp\n\t${recipe}\n`;
export const withMake = (recipe?, head?) => ({ ...SOURCES, Makefile: makefile(recipe, head) });

export const inside = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

export function zip(files, options = {}) {
  const archive = new ZipFile();
  for (const [path, content] of Object.entries(files)) {
    const mode = content.target ? { mode: 0o120777 } : {};
    archive.addBuffer(Buffer.from(content.target ?? content), path, { ...options, ...mode });
  }
  archive.end();
  return buffer(archive.outputStream);
}

/** Takes any path, as a tool that checks nothing would. */
export function tar(files) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const body = Buffer.from(content.target ? "" : content);
    const header = Buffer.alloc(512);
    const type = content.target ? "SymbolicLink" : "File";
    new Header({ path, type, size: body.length, mode: 0o644, linkpath: content.target }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const tarGz = (files) => gzipSync(tar(files), { level: 1 });

/** A byte-for-byte change to an archive, for what no library will write. */
export const patched = (bytes, from, to) => Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Two cases, worth a point each. */
export const FEW_CASES = ["--only", "maze-errors/missing-start", "--only", "rules/left-and-right"];

/** @param download A maze class's, or a world and its download. */
export function runClass(cwd, download, ...args) {
  const target = Array.isArray(download) ? download : ["maze", download];
  const run = fogwalk(["class", ...target, "--out", "marks", ...args], { cwd });
  const read = (path) => readFileSync(join(cwd, "marks", path), "utf8");
  return { ...run, read, rows: () => parse(read("grades.csv"), { bom: true, columns: true }) };
}
