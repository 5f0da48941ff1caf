import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { latestOf, originOf, ownerOf } from "../../src/grading/class/owners.js";
import { filesUnder, readTree } from "../../src/grading/class/tree.js";
import { Quota, unpack } from "../../src/grading/class/unpack.js";
import { scratch } from "../support/cli.js";
import { link, patched, tar, tarGz, zip } from "./support.js";

async function unpacked(bytes, name = "a.zip") {
  const folder = realpathSync(scratch({ [name]: await bytes }));
  const root = join(folder, "root");
  mkdirSync(root);
  const notes = await unpack(readTree(join(folder, name), name), root).finally(() =>
    expect(readdirSync(folder).sort()).toEqual([name, "root"]),
  );
  return { root, notes, files: filesUnder(root) };
}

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
    ["a file in a file", () => zip({ a: "", "a/b": "" }), "unreadable", /already exists/],
    ["too long a name", () => zip({ ["n".repeat(300)]: "" }), "unreadable", /too long/],
    ["a null in a name", async () => patched(await zip({ aXXb: "" }), "aXXb", "a\0\0b"), "unreadable", /unpacked/],
    ["an absolute path", async () => tar({ "/nowhere/a": "" }), "unsafe", /"\/nowhere\/a" leads outside/],
    ["a path upwards", async () => tar({ "b/../../../a": "" }), "unsafe", /leads outside/],
    ["the same from Windows", async () => patched(await zip({ "up/a": "" }), "up/a", "..\\a"), "unsafe", /outside/],
  ])("refuses %s", async (_, make, status, message) => {
    await expect(unpacked(make())).rejects.toMatchObject({ status, message: expect.stringMatching(message) });
  });

  it("counts a file's bytes as they come out", async () => {
    async function* endless() {
      yield { kind: "file", path: ".DS_Store", executable: false };
      for (const chunk = Buffer.alloc(2 ** 20); ; ) yield chunk;
    }
    await expect(unpack(endless(), scratch())).rejects.toMatchObject({ status: "too-large" });
  });

  it("allows 20,000 entries and no more", () => {
    const quota = new Quota();
    const count = () => quota.count({ kind: "folder", path: "a" });
    Array.from({ length: 20_000 }, count);
    expect(count).toThrow("20,000 files");
  });

  it("writes nothing through a link", async () => {
    const { root, files } = await unpacked(tar({ out: link("../.."), "out/escaped": "" }));
    expect([files, lstatSync(join(root, "a/out")).isDirectory()]).toEqual([["a/out/escaped"], true]);
  });

  it("keeps a link that stays inside, and removes a chain that leads out", async () => {
    const links = { same: link("x/text"), "x/top": link("../.."), out: link("x/top/.."), loop: link("loop") };
    const { root, notes } = await unpacked(zip({ "x/text": "kept", ...links }));
    expect(readdirSync(join(root, "a")).sort()).toEqual(["same", "x"]);
    expect(readFileSync(join(root, "a/same"), "utf8")).toBe("kept");
    expect(notes).toEqual([{ status: "link-removed", text: expect.stringContaining('"a/out"') }]);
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
    const { files, notes } = await unpacked(
      zip({ "main.py": "", "data.tar": tar({ x: "", a: TEXT }).subarray(0, 2000) }),
    );
    expect(files).toEqual(["a/data.tar", "a/main.py"]);
    expect(notes).toEqual([{ status: "guessed", text: expect.stringContaining('"data.tar" cannot be unpacked') }]);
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
    expect(ownerOf(item, origin)).toMatchObject({ student, path });
  });
});

it("takes Canvas's marks of a second upload off loose files, but only where the makefile has one", () => {
  const names = (...paths) =>
    latestOf(paths.map((path, index) => ({ path, upload: index + 1 }))).latest.map(({ path }) => path);
  expect(names("Makefile-1", "main-2.cpp", "game.h")).toEqual(["Makefile", "main.cpp", "game.h"]);
  expect(names("Makefile", "part-1.cpp", "part-2.cpp")).toEqual(["Makefile", "part-1.cpp", "part-2.cpp"]);
});
