import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fogwalk, scratch } from "../support/cli.js";
import { houseText, plainText } from "../support/maps.js";

const HOUSE = houseText(["D1"]);
const REPORT = "NumSteps = 3\nDirtLeft = 0\nStatus = FINISHED\nInDock = TRUE\nScore = 3\nSteps:\nEsWF\n";
const read = (...path) => readFileSync(join(...path), "utf8");

describe("fogwalk vacuum", () => {
  it("writes its report in the working folder, named after the house", () => {
    const [cwd, elsewhere] = [scratch(), scratch({ "a.house": HOUSE })];
    expect(fogwalk(["vacuum", join(elsewhere, "a.house")], { cwd })).toEqual({
      status: 0,
      stdout:
        "The robot finished on its dock after 3 steps. The house is clean.\n" +
        "Score: 3 (lower is better). The report is in output_a.house\n",
      stderr: "",
    });
    expect(read(cwd, "output_a.house")).toBe(REPORT);
  });

  it("tells the formats apart by their keys, and replaces an earlier report of either or an empty file", () => {
    const cwd = scratch({ "plain.house": plainText(["D1#5"]), "sized.txt": HOUSE, out: "" });
    const { status, stdout } = fogwalk(["vacuum", "plain.house", "out"], { cwd });
    expect([status, read(cwd, "out").split("\n")[0]]).toEqual([0, "Mission: Failure"]);
    expect(stdout).toContain("Dirt left: 5 walled off.");
    for (let run = 0; run < 2; run++) expect(fogwalk(["vacuum", "sized.txt", "out"], { cwd }).status).toBe(0);
    expect(read(cwd, "out")).toBe(REPORT);
  });

  it.each([
    [["b.house"], "b.house exists and is not an earlier report. It is left as it is: choose another name."],
    [["a.house"], "a.house exists and is not an earlier report. It is left as it is: choose another name."],
    [["."], ". exists and is not an earlier report. It is left as it is: choose another name."],
    [["no/out"], "Cannot write no/out: no such file or directory."],
    [
      ["out", "--replay", "b.house"],
      "b.house exists and is not an earlier replay. It is left as it is: choose another name.",
    ],
    [["out", "--replay", "./out"], "The replay and the output cannot both be ./out."],
  ])("loses nothing when told to write to %j", (args, message) => {
    const cwd = scratch({ "a.house": HOUSE, "b.house": HOUSE });
    expect(fogwalk(["vacuum", "a.house", ...args], { cwd })).toEqual({ status: 1, stdout: "", stderr: `${message}\n` });
    expect(readdirSync(cwd).map((name) => read(cwd, name))).toEqual([HOUSE, HOUSE]);
  });

  it("names a bad file's problems, and writes nothing", () => {
    const cwd = scratch({ bad: houseText(["DD", " D"]) });
    const { status, stdout, stderr } = fogwalk(["vacuum", "bad"], { cwd });
    expect([status, stdout, stderr.match(/^bad:\d+:\d+/gm), readdirSync(cwd)]).toEqual([
      1,
      "",
      ["bad:6:2", "bad:7:2"],
      ["bad"],
    ]);
    expect(fogwalk(["vacuum", "absent"], { cwd }).stderr).toBe("Cannot read absent: no such file or directory.\n");
  });

  it("warns of # in a .house, and carries on", () => {
    const cwd = scratch({ hash: houseText(["D#"]) });
    expect(fogwalk(["vacuum", "hash"], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^hash:6:2: Warning/),
    });
  });
});
