// Reads zips, tars and plain folders alike, as streams of entries.
import { isUtf8 } from "node:buffer";
import { createReadStream, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { posix, sep } from "node:path";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import { crc32, createGunzip } from "node:zlib";
import { Parser, type ReadEntry } from "tar";
import { type Entry, getFileNameLowLevel, openPromise, type ZipFile } from "yauzl";
import { readStart } from "../../system/read.js";

/** One entry of an archive or a folder. Its path has `/` between its parts, and may lead anywhere. */
export type Header = { readonly path: string } & (
  | { readonly kind: "folder" }
  | { readonly kind: "file"; readonly executable: boolean }
  | { readonly kind: "link"; readonly target: string }
);

/** Entries as a stream: each header, and after a file's header its bytes. A number counts bytes that are no file's. */
export type Contents = AsyncIterable<Header | Uint8Array | number>;

const UTF8_FLAG = 0x800;
const FILE_TYPE = 0o170000;
const SYMBOLIC_LINK = 0o120000;
const LONGEST_LINK = 4096;
const GZIP = "\x1f\x8b";
const TAR_MAGIC_AT = 257;

/** Also the kinds that cannot be opened, so that they are named as the cause. */
export const ARCHIVE_EXTENSION = /(\.tar)?\.(zip|tar|tgz|gz|rar|7z|xz|txz|bz2|tbz2|zst)$/i;

/** What macOS and Windows leave beside people's files, and a repository's history. */
export const isLitter = (path: string): boolean =>
  /(^|\/)(__MACOSX|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|\.git)(\/|$)/.test(path);

/** An archive's kind is told by its first bytes, since students rename one kind to another. */
export async function* readArchive(path: string): Contents {
  const start = Buffer.from(readStart(path, 512)).toString("latin1");
  if (start.startsWith("PK")) yield* readZip(path);
  else if (start.startsWith(GZIP))
    yield* readTar(pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 16 }), () => {}));
  else if (start.startsWith("ustar", TAR_MAGIC_AT)) yield* readTar(createReadStream(path));
  else throw new Error(start === "" ? "it is empty" : "it is not a zip, tar or tar.gz archive");
}

/** Paths are bytes here, since a name that is not UTF-8 cannot be opened by its text. */
export const pathIn = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, Buffer.from(sep), name]);

/** A file, or a folder with all that it holds, as if it were an archive in which its path is `as`. */
export async function* readTree(path: Buffer, as: string): Contents {
  const stats = lstatSync(path);
  if (stats.isSymbolicLink()) yield { kind: "link", path: as, target: readlinkSync(path) };
  if (stats.isFile()) {
    yield { kind: "file", path: as, executable: (stats.mode & 0o100) !== 0 };
    yield* createReadStream(path);
  }
  if (!stats.isDirectory()) return;
  yield { kind: "folder", path: as };
  for (const name of readdirSync(path, "buffer")) {
    if (!isLitter(`${name}`)) yield* readTree(pathIn(path, name), as === "" ? `${name}` : `${as}/${name}`);
  }
}

/** Names are decoded by `pathOf`, since yauzl would give up the whole archive at the first bad one. */
export const openZip = (path: string): Promise<ZipFile> =>
  openPromise(path, { autoClose: false, decodeStrings: false });

/** The zip programs of macOS and Linux write UTF-8 without setting its flag. */
export const pathOf = ({ fileNameRaw, extraFields }: Entry): string =>
  getFileNameLowLevel(isUtf8(fileNameRaw) ? UTF8_FLAG : 0, fileNameRaw, extraFields, false);

async function* readZip(path: string): Contents {
  const zip = await openZip(path);
  try {
    for await (const entry of zip.eachEntry()) yield* readZipEntry(zip, entry, pathOf(entry));
  } finally {
    zip.close();
  }
}

export async function* readZipEntry(zip: ZipFile, entry: Entry, path: string): Contents {
  if (pathOf(entry).endsWith("/")) return yield { kind: "folder", path };
  if (entry.isEncrypted()) throw new Error("it needs a password");
  const mode = entry.externalFileAttributes >>> 16;
  if ((mode & FILE_TYPE) === SYMBOLIC_LINK && entry.uncompressedSize <= LONGEST_LINK) {
    return yield { kind: "link", path, target: await text(await zip.openReadStreamPromise(entry)) };
  }
  yield { kind: "file", path, executable: (mode & 0o100) !== 0 };
  // yauzl checks a file's size, but not its checksum.
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error("a file in it is damaged");
}

async function* readTar(source: AsyncIterable<Buffer>): Contents {
  const parsed: (Header | Buffer | Error)[] = [];
  let ended = false;
  const parser = new Parser({ strict: true, brotli: false, zstd: false })
    .on("eof", () => {
      ended = true;
    })
    .on("error", (error: Error) => parsed.push(error))
    .on("entry", (entry: ReadEntry) => {
      const header = headerOf(entry);
      if (header) parsed.push(header);
      if (header?.kind === "file") entry.on("data", (chunk: Buffer) => parsed.push(chunk));
      else entry.resume();
    });
  function* drain(written: number): Generator<Header | Buffer | number> {
    let rest = written;
    for (const piece of parsed.splice(0)) {
      if (piece instanceof Error) throw piece;
      if (Buffer.isBuffer(piece)) rest -= piece.length;
      yield piece;
    }
    yield rest;
  }
  let isFirst = true;
  for await (const chunk of source) {
    // The parser would expand it at one stroke, uncounted.
    if (isFirst && chunk.toString("latin1", 0, 2) === GZIP) throw new Error("it is compressed twice");
    isFirst = false;
    // The parser would hold all that follows the end, but gzip's checksum lies there.
    if (!ended) parser.write(chunk);
    yield* drain(chunk.length);
  }
  parser.end();
  yield* drain(0);
}

/** Devices and pipes are left out. A hard link becomes a symbolic one. */
function headerOf({ type, path, mode = 0, linkpath = "" }: ReadEntry): Header | undefined {
  if (type === "Directory") return { kind: "folder", path };
  if (type === "SymbolicLink") return { kind: "link", path, target: linkpath };
  if (type === "Link") return { kind: "link", path, target: posix.relative(posix.dirname(path), linkpath) };
  const isFile = type === "File" || type === "OldFile" || type === "ContiguousFile";
  return isFile ? { kind: "file", path, executable: (mode & 0o100) !== 0 } : undefined;
}
