import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readTree } from "../../src/grading/class/archive.js";
import { openDownload } from "../../src/grading/class/download.js";
import { originOf, ownersOf } from "../../src/grading/class/owners.js";
import { filesUnder } from "../../src/grading/class/sources.js";
import { hashOfSubmission, Quota, unpack } from "../../src/grading/class/unpack.js";
import { scratch } from "../support/cli.js";
import { link, patched, tar, tarGz, writeFiles, zip } from "./support.js";

async function unpacked(bytes, name = "a.zip") {
  const folder = realpathSync(scratch({ [name]: await bytes }));
  const root = join(folder, "root");
  mkdirSync(root);
  const problems = await unpack({ contents: () => readTree(Buffer.from(join(folder, name)), name), uploads: [] }, root);
  expect(readdirSync(folder).sort()).toEqual([name, "root"]);
  return { root, problems, files: filesUnder(root) };
}

const submissionsIn = async (path, participants = []) =>
  (await openDownload(path, "marks", participants, () => {})).submissions;

describe.skipIf(process.platform === "win32")("unpacking", () => {
  const stored = (files) => zip(files, { compress: false });
  const TEXT = "0123456789".repeat(300);

  it.each([
    ["an empty file", async () => "", "unreadable", /it is empty/],
    ["a changed byte", async () => patched(await stored({ a: "right" }), "right", "wrong"), "unreadable", /damaged/],
    ["a torn tar", async () => tar({ a: TEXT }).subarray(0, 2000), "unreadable", /Truncated/],
    ["a torn tar.gz", async () => tarGz({ a: TEXT }).subarray(0, -20), "unreadable", /unexpected end/],
    ["a gzip of no tar", async () => gzipSync(TEXT), "unreadable", /cannot be unpacked/],
    ["a gzip of a gzip", async () => gzipSync(tarGz({ a: TEXT })), "unreadable", /compressed twice/],
    ["an absolute path", async () => tar({ "/nowhere/a": "" }), "unsafe", /"\/nowhere\/a" leads outside/],
    ["a path upwards", async () => tar({ "b/../../../a": "" }), "unsafe", /leads outside/],
    ["the same from Windows", async () => patched(await zip({ "up/a": "" }), "up/a", "..\\a"), "unsafe", /outside/],
  ])("refuses %s", async (_, make, status, message) => {
    expect((await unpacked(make())).problems).toEqual([{ status, message: expect.stringMatching(message) }]);
  });

  it.each([
    ["a file in a file", () => zip({ ok: "", "ok/b": "" }), /"ok\/b" is left out: .*already exists/],
    ["too long a name", () => zip({ ["n".repeat(300)]: "", ok: "" }), /"nnn+…" is left out: name too long/],
    ["a null in a name", async () => patched(await zip({ aXXb: "", ok: "" }), "aXXb", "a\0\0b"), /null character/],
  ])("goes on without %s, and names it", async (_, make, message) => {
    const problems = [{ status: "file-removed", message: expect.stringMatching(message) }];
    expect(await unpacked(make())).toMatchObject({ files: ["a/ok"], problems });
  });

  it.runIf(process.platform === "linux")("reads a folder whose names are in Latin-1", async () => {
    const folder = scratch();
    const student = Buffer.from(`${folder}/\xc9tudiant 1_7_assignsubmission_file`, "latin1");
    mkdirSync(student);
    writeFileSync(Buffer.concat([student, Buffer.from("/r\xe9sum\xe9.txt", "latin1")]), "read");
    const [submission] = await submissionsIn(folder);
    const root = realpathSync(scratch());
    expect([submission.student.id, await unpack(submission, root)]).toEqual(["7", []]);
    expect(readFileSync(join(root, filesUnder(root)[0]), "utf8")).toBe("read");
  });

  it("gives a zip with no entries for folders the hash of what it unpacks to", async () => {
    const files = { "S_1_assignsubmission_file/z/b.h": "b", "S_1_assignsubmission_file/a.h": "a" };
    const folder = scratch({ "in.zip": await zip(files, { mode: 0o100755 }) });
    writeFiles(join(folder, "same"), files);
    writeFiles(join(folder, "other"), { ...files, "S_1_assignsubmission_file/a.h": "A" });
    const hashes = ["in.zip", "same", "other"].map(async (name) =>
      hashOfSubmission((await submissionsIn(join(folder, name)))[0]),
    );
    const [zipped, same, other] = await Promise.all(hashes);
    expect([same === zipped, other === zipped]).toEqual([true, false]);
  });

  it("counts a file's bytes as they come out", async () => {
    async function* endless() {
      yield { kind: "file", path: ".DS_Store", executable: false };
      for (const chunk = Buffer.alloc(2 ** 20); ; ) yield chunk;
    }
    expect(await unpack({ contents: endless, uploads: [] }, scratch())).toMatchObject([{ status: "too-large" }]);
  });

  it("allows 20,000 entries and no more", () => {
    const quota = new Quota();
    const count = () => quota.count({ kind: "folder", path: "a" });
    expect(Array.from({ length: 20_000 }, count).at(-1)).toBeUndefined();
    expect(count().message).toContain("20,000 files");
  });

  it("writes nothing through a link", async () => {
    const { root, files } = await unpacked(tar({ out: link("../.."), "out/escaped": "" }));
    expect([files, lstatSync(join(root, "a/out")).isDirectory()]).toEqual([["a/out/escaped"], true]);
  });

  it("keeps a link that stays inside, and removes a chain that leads out", async () => {
    const links = { same: link("x/text"), "x/top": link("../.."), out: link("x/top/.."), loop: link("loop") };
    const { root, problems } = await unpacked(zip({ "x/text": "kept", ...links }));
    expect(readdirSync(join(root, "a")).sort()).toEqual(["same", "x"]);
    expect(readFileSync(join(root, "a/same"), "utf8")).toBe("kept");
    expect(problems).toEqual([{ status: "link-removed", message: expect.stringContaining('"a/out"') }]);
  });

  it("reads names in UTF-8 and in the old code page, and Windows' slashes", async () => {
    const bytes = patched(
      patched(await zip({ "é.h": "", "XXX/b.h": "" }), "XXX/", "\x82t\x82\\"),
      "\x00\x08\x08",
      "\0\0\x08",
    );
    expect((await unpacked(bytes)).files).toEqual(["a/é.h", "a/été/b.h"]);
  });

  it("goes on without an archive that cannot be opened, where it need not be the work", async () => {
    const { files, problems } = await unpacked(
      zip({ "main.py": "", "data.tar": tar({ x: "", a: TEXT }).subarray(0, 2000) }),
    );
    expect(files).toEqual(["a/data.tar", "a/main.py"]);
    expect(problems).toEqual([
      { status: "guessed", message: expect.stringContaining('"data.tar" cannot be unpacked') },
    ]);
  });

  it("leaves the archives beside a build alone, and stops at the third level", async () => {
    expect((await unpacked(zip({ Makefile: "", "data.zip": "torn" }))).files).toEqual(["a/Makefile", "a/data.zip"]);
    const deep = zip({ "b.tgz": tarGz({ "c.tar": tar({ "d.zip": "torn" }) }) });
    expect((await unpacked(deep)).files.at(-1)).toBe("a/b/c/d.zip");
  });
});

describe("a download's names", () => {
  // biome-ignore format: a table
  it.each([
    ["Student 1_12_assignsubmission_file/", "moodle", { name: "Student 1", id: "12", moodleFolder: "Student 1_12_assignsubmission_file" }, ""],
    ["Group_2_12_assignsubmission_file_/", "moodle", { name: "Group_2", id: "12", moodleFolder: "Group_2_12_assignsubmission_file_" }, ""],
    ["E\u0301tudiant 1_12_assignsubmission_file_ex_1_2.zip", "moodle", { name: "Étudiant 1", id: "12" }, "ex_1_2.zip"],
    ["Default group_assignsubmission_file/", "moodle", { name: "Default group", id: "" }, ""],
    ["student1_12_900_ex1_123_456_b.zip", "canvas", { name: "student1", id: "12", late: false }, "ex1_123_456_b.zip"],
    ["student1_LATE_12_900_ex1.zip", "canvas", { name: "student1", id: "12", late: true }, "ex1.zip"],
    ["_12_900_late_ex1.zip", "canvas", { id: "12", late: false }, "late_ex1.zip"],
    ["anon_aB3x9_900_ex1.zip", "canvas", { name: "anon_aB3x9", id: "aB3x9" }, "ex1.zip"],
    ["LATE_anon_aB3x9_900_ex1.zip", "canvas", { id: "aB3x9", late: true }, "ex1.zip"],
    ["student1_12_link.html", "canvas", { id: "12" }, "link.html"],
    ["Student 1.TAR.GZ", "folder", { name: "Student 1", id: "" }, "Student 1.TAR.GZ"],
    ["ex1_123_456_final/", "folder", { name: "ex1_123_456_final", id: "" }, ""],
  ])("%s", (name, origin, student, path) => {
    const item = { name: name.replace(/\/$/, ""), isFolder: name.endsWith("/") };
    expect(originOf([item])).toBe(origin);
    expect(ownersOf(item, origin)[0]).toMatchObject({ student, path });
  });
});

it.each([
  ["lab_5_33_71_ex1.zip", "33"],
  ["student5_5_33_71_ex1.zip", "5"],
  ["owls_33_71_123456_ex1.zip", "33"],
])("the gradebook says whose Canvas's %s is", async (name, id) => {
  const participants = [5, 33].map((number) => ({ id: `${number}`, name: `${number}, Student` }));
  expect(await submissionsIn(scratch({ [name]: "" }), participants)).toMatchObject([{ student: { id } }]);
});

it.each([
  [
    ["all/Student 1/a", "all/Student 2.zip"],
    ["Student 1", "Student 2"],
  ],
  [["late/Student 1/a"], ["Student 1"]],
  [["Student 1/ex1/a"], ["Student 1"]],
])("a zip made by hand of %j holds the work of %j", async (paths, names) => {
  const folder = scratch({ "late.zip": await zip(Object.fromEntries(paths.map((path) => [path, ""]))) });
  expect((await submissionsIn(join(folder, "late.zip"))).map(({ student }) => student.name)).toEqual(names);
});

it.each([
  [{ "main-1.py": "" }, ["main.py"]],
  [
    { Makefile: "ex1: main.o", "main-1.cpp": "", "game-0a1b2c3d-0000-4000-8000-0123456789ab.h": "" },
    ["Makefile", "game.h", "main.cpp"],
  ],
  [{ "Makefile-2": "ex1: part-1.o", "part-1.cpp": "" }, ["Makefile", "part-1.cpp"]],
  [{ "part-1.cpp": "", "part-2.cpp": "" }, ["part-1.cpp", "part-2.cpp"]],
  [{ "typed-1.py": "" }, ["typed-1.py"]],
  [{ "main.py": "", "main-1.py": "" }, ["main.py"]],
])("Canvas's marks of a second upload come off %j, but a student's own numbers stay", async (files, names) => {
  const uploads = Object.entries(files).map(([name, text], index) => [`student1_8_7${index}_${name}`, text]);
  const root = realpathSync(scratch());
  await unpack((await submissionsIn(scratch(Object.fromEntries(uploads))))[0], root, "python3 typed-1.py");
  expect(filesUnder(root).sort()).toEqual(names);
});
