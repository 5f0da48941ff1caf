import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { split } from "shlex";
import { describe, expect, test } from "vitest";
import { CommandTemplate } from "../../src/grading/command.js";
import { BIN, fogwalk, scratch } from "../support/cli.js";
import { houseText, mazeText, plainText } from "../support/maps.js";
import { graded, only, programPath, script, student } from "./support.js";

/** A working folder with `exam`, a folder of these maps. */
function withExam(maps) {
  const cwd = scratch();
  mkdirSync(join(cwd, "exam"));
  for (const [name, text] of Object.entries(maps)) writeFileSync(join(cwd, "exam", name), text);
  return cwd;
}
const EXAM = ["--maps", "exam", ...only("exam")];

describe("staff's maps", () => {
  test("get their expected results from the engine, and share their group's points", () => {
    const cwd = withExam({
      "a.maze": mazeText(["@ $#"]),
      "b é.txt": mazeText(["@?$"]),
      "c.maze": "",
      "README.md": "Notes",
    });
    const { results, failed, stdout } = graded(
      "maze",
      [...EXAM, "--points", "exam=10"],
      student("maze", "rows-from-0"),
      cwd,
    );
    expect(failed).toEqual(["exam/b é.txt"]);
    expect(results.tests.map(({ score }) => score)).toEqual([3.3333, 0, 3.3334]);
    expect(results.score).toBe(6.6667);
    expect(stdout).toContain("Cases passed: 2 of 3. Points: 6.67 of 10.");

    const repeated = fogwalk(split(stdout.match(/To repeat: fogwalk (.*)/)[1]), { cwd });
    expect(repeated.stdout).toContain("FAILED exam/b é.txt");
    expect(repeated.stdout).toContain("Cases passed: 0 of 1.");
  });

  test("may be played or refused where courses differ on them", () => {
    const good = mazeText(["@ $#"], 10);
    const cwd = withExam({
      "case.maze": good.replace("Rows", "rows"),
      "leading-zero.maze": good.replace("10", "010"),
      "zero.maze": good.replace("10", "0"),
      "huge.maze": good.replace("10", "99999999999"),
      "short-crlf.maze": good.replace("$#", "$").replaceAll("\n", "\r\n"),
      "accent.maze": mazeText(["@é$"]),
    });
    expect(graded("maze", EXAM, student("maze", "other-side"), cwd).failed).toEqual([]);
    expect(graded("maze", EXAM, [process.execPath, BIN, "maze"], cwd).failed).toEqual([]);
    expect(graded("maze", EXAM, script(""), cwd).results.score).toBe(0);
  });

  test("a house with a key in another case may be refused", () => {
    const cwd = withExam({ "a.house": houseText(["D1"]).replace("Rows", "ROWS") });
    expect(graded("vacuum", EXAM, student("vacuum", "right"), cwd).failed).toEqual([]);
  });

  test("are left out, with the reason, where the format cannot judge them", () => {
    const cwd = withExam({
      "good.txt": plainText(["####", "#D1#", "####"]),
      "open.txt": plainText(["####", "#D1", "####"]),
      "other.house": houseText(["D1"]),
    });
    const { stdout, stderr } = fogwalk(["grade", "vacuum", "--format", "plain", ...EXAM, "--list"], { cwd });
    expect(stdout).toMatch(/^exam\/good.txt .*\n$/);
    expect(stderr).toMatch(/open.txt is left out: it is not a walled rectangle.*\n.*other.house .* the house format/);
  });

  test("in a hidden group reach no report, whatever the program prints, until staff reveal them", () => {
    const cwd = withExam({ "SECRET.maze": mazeText(["@ $#"]).replace("Test", "SECRET") });
    const tell = script("const map = fs.readFileSync(process.argv[1], 'utf8'); console.log(map); console.error(map)");
    const options = [...EXAM, ...only("rules/one-row"), "--hide", "exam", "--no-sandbox", "--junit", "junit.xml"];
    const { stdout, stderr, results } = graded("maze", options, tell, cwd);
    const listing = fogwalk(["grade", "maze", ...options, "--list"], { cwd }).stdout;
    const everything = [stdout, stderr, listing, JSON.stringify(results), readFileSync(join(cwd, "junit.xml"))];
    expect(everything.join()).not.toContain("SECRET");
    expect(results.tests.map(({ name, visibility }) => [name, visibility])).toEqual([
      ["rules/one-row", "visible"],
      ["exam/1", "hidden"],
    ]);

    const revealed = graded("maze", [...options, "--reveal"], tell, cwd);
    expect(revealed.stdout).toContain("SECRET");
    const shown = { ...revealed.results, tests: revealed.results.tests.filter((one) => one.visibility !== "hidden") };
    expect(JSON.stringify(shown)).not.toMatch(/SECRET|exam/);
  });
});

test("--skip switches a group off", () => {
  const groups = (...options) => new Set(fogwalk(["grade", "vacuum", "--list", ...options]).stdout.match(/^[\w-]+/gm));
  expect([...groups()].filter((name) => !groups("--skip", "padding").has(name))).toEqual(["padding"]);
});

describe("the reports", () => {
  test("keep a program's output as text", () => {
    const cwd = scratch();
    const noisy = script('console.log("<b>&]]>\\x00\\x1b[2J\\x9b\\uffff\\u202e"); console.error("\\x07".repeat(1e5))');
    const { stdout, results } = graded("maze", [...only("header/bad-rows"), "--junit", "junit.xml"], noisy, cwd);
    const xml = readFileSync(join(cwd, "junit.xml"), "utf8");
    for (const text of [stdout, xml, results.tests[0].output]) expect(text).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
    expect(xml).toMatch(
      /<testsuite name="header" tests="1" failures="1" time="[\d.]+">\s+<testcase .* time="[\d.]*[1-9]/,
    );
    expect(xml).toContain("+ &lt;b&gt;&amp;]]&gt;\\u0000\\u001b[2J\\u009b\ufffd\\u202e¶");
    expect(stdout.length).toBeLessThan(4000);
    expect(results).toEqual({
      score: 0,
      output: expect.stringContaining("Points: 0 of 1."),
      output_format: "text",
      leaderboard: [],
      tests: [
        {
          name: "header/bad-rows",
          score: 0,
          max_score: 1,
          status: "failed",
          output: expect.stringContaining("Rows·=·3·a¶"),
          output_format: "text",
          visibility: "visible",
        },
      ],
    });
  });

  test("are written even where the program cannot be started", () => {
    const { status, stdout, stderr, results } = graded("maze", [], ["./not-built"]);
    expect([status, stdout, results.score]).toEqual([1, "", 0]);
    expect(stderr).toBe("Cannot start ./not-built: no such file or directory.\n");
    expect(results.tests[0].output).toContain("Cannot start ./not-built");
  });
});

describe("the command", () => {
  test("may name its files relative to where it was typed, and leaves nothing behind", () => {
    const cwd = scratch();
    mkdirSync(join(cwd, "my build"));
    copyFileSync(programPath("vacuum"), join(cwd, "my build", "main.mjs"));
    const temporary = scratch();
    const args = ["grade", "vacuum", ...only("games/flat"), "--", process.execPath, "my build/main.mjs", "right"];
    const env = { ...process.env, TMPDIR: temporary };
    expect(fogwalk([...args, "{input}", "{output}"], { cwd, env }).status).toBe(0);
    expect([readdirSync(cwd), readdirSync(temporary)]).toEqual([["my build"], []]);
  });

  test("may name a folder of its own, whatever its name", () => {
    const cwd = scratch();
    for (const folder of ["in", "out", "nowhere"]) {
      mkdirSync(join(cwd, folder));
      copyFileSync(programPath("maze"), join(cwd, folder, "index.mjs"));
    }
    const launcher = script('import(path.resolve(process.argv.splice(1, 3, "", "right")[1], "index.mjs"))');
    const cases = only("arguments/relative-paths", "arguments/output-bad-path");
    expect(graded("maze", cases, [...launcher, "in", "out", "nowhere"], cwd).failed).toEqual([]);
  });

  test("keeps bare words as they are, and links what they name", () => {
    const home = scratch({ maze: "", "main.py": "", "Main.class": "", "Cell.class": "", "notes.txt": "" });
    mkdirSync(join(home, "build"));
    const made = (...words) => {
      const template = new CommandTemplate(words, [["{input}"], ["{output}"]], home);
      return [template.fill({ input: "in" }), template.links];
    };
    expect(made("./maze")).toEqual([[join(home, "maze"), "in"], []]);
    expect(made("python3", "main.py", "--map={input}")[0]).toEqual(["python3", join(home, "main.py"), "--map=in"]);
    expect(made("fogwalk", "maze")[0]).toEqual(["fogwalk", "maze", "in"]);
    expect(made("java", "-cp", "build", "App")[1]).toEqual(["build"]);
    expect(made("java", "Main")[1]).toEqual(["Cell.class", "Main.class"]);
    expect(made("sh", "-c", "./maze {input} {output}")).toEqual([["sh", "-c", "./maze in "], ["maze"]]);
  });

  test.each([
    [["./{input}", "./{output}"], {}, []],
    [["./{input}", "./{output}"], { input: "in" }, ["in"]],
    [["./{input}", "--out={output}"], { input: "/tmp/in" }, ["/tmp/in"]],
    [["../{input}", "{output}"], { input: "in", output: "out" }, ["../in", "out"]],
    [['run ./{input} "./{output}">log'], { input: "in" }, ["run in >log"]],
  ])("%j with the arguments %j is %j", (words, paths, filled) => {
    expect(new CommandTemplate(words, [["{input}"], ["{output}"]], scratch()).fill(paths)).toEqual(filled);
  });

  test.skipIf(process.platform === "win32")("gets no credit for a link in place of its output", () => {
    const cwd = scratch({ "notes.txt": "PRIVATE" });
    const link = script(`fs.symlinkSync(path.join(${JSON.stringify(cwd)}, "notes.txt"), process.argv[2])`);
    const { stdout } = graded("maze", only("rules/one-row"), link, cwd);
    expect(stdout).toContain("output.txt was not written");
    expect(stdout).not.toContain("PRIVATE");
  });
});

test.each([
  [["maze"], "Give the program to grade"],
  [["maze", "--skip", "heder", "--", "x"], 'There is no group "heder". The groups are arguments, header,'],
  [["maze", "--only", "header/x", "--", "x"], "See them all with --list"],
  [["maze", "--only", "header", "--skip", "header", "--", "x"], "nothing to grade"],
  [["maze", "--points", "header", "--", "x"], "such as header=10"],
  [["maze", "--maps", "nowhere", "--", "x"], "Cannot read the folder nowhere"],
  [["maze", "--format", "plain", "--", "x"], 'no format "plain"'],
  [["maze", "--rule", "charge=1", "--", "x"], 'There is no rule "charge" here'],
  [["maze", "--rule", "treasure=anywhere", "--", "x"], "Leave out --rule"],
  [["maze", "--junit", "main.c", "--", "x"], "main.c exists and is not an earlier report"],
])("grade %j is refused", (args, message) => {
  const { status, stderr } = fogwalk(["grade", ...args], { cwd: scratch({ "main.c": "int main;" }) });
  expect(status).toBe(1);
  expect(stderr).toContain(message);
});
