import { EXTRA_LINE, type FaultKind, NO_GAME, type OutputFault } from "../../core/contract/audit.js";
import { quoted } from "../../core/text/text.js";
import type { StepAuditor } from "./audit-steps.js";
import { DIRT_PENALTY } from "./house.js";
import { reportHead } from "./report.js";

/** A line of a report that holds no steps, less the spaces at its end. */
export interface Line {
  readonly line: number;
  readonly text: string;
}

const layout = (kind: string, title: string): FaultKind => ({ kind, part: "layout", title });
const HEAD_SPELLING = layout("head-spelling", "A line of the report's head is not spelt as the rules spell it.");
const HEAD_ORDER = layout("head-order", "The lines of the report are not in the rules' order.");
const NO_HEADING = layout("no-steps-heading", "The report lacks the line that announces its steps.");
const SHORT_REPORT = layout(
  "short-report",
  "The report is the short one, with no InDock or Score, and not the full one.",
);
const FULL_REPORT = layout("full-report", "The report is the full one, with InDock and Score, and not the short one.");
const NO_FINISH = layout("no-finish", "The report says FINISHED, but its steps lack the F.");

const FULL_ONLY = ["InDock", "Score"];
const SYNONYMS: Readonly<Record<string, readonly string[]>> = { true: ["1", "yes"], false: ["0", "no"] };

/** A true line of the head, such as `NumSteps`, ` = ` and `3`. The heading of the steps has no value. */
function partsOf(model: string): { name: string; sign: string; truth: string } {
  const [, name, sign, truth] = /^(.*?)( = |: |:$)(.*)$/.exec(model) as RegExpExecArray;
  return { name, sign, truth };
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");

/** A line as a name and a value, whatever stands between them. */
function looseParts(text: string): { name: string; value: string } | undefined {
  const [, name, value] = /^([^=:]*)[=:]+\s*(.*)$/s.exec(text) ?? /^(.*\S)\s+(\S+)$/s.exec(text) ?? [];
  return name === undefined ? undefined : { name: lettersOf(name), value };
}

interface Claim extends Line {
  readonly value: string;
}

/** Judges the lines above a report's steps: first their layout, and then, if the steps are true, their figures. */
export class HeadAuditor {
  private readonly claims = new Map<string, Claim>();

  constructor(private readonly auditor: StepAuditor) {}

  /**
   * @param lines All that hold no steps, but for the heading.
   * @param end The number of the line after the last.
   */
  judge(lines: readonly Line[], heading: Line | undefined, end: number, report: string | undefined): void {
    const { auditor, claims } = this;
    const models = reportHead(auditor.game).map(partsOf);
    const figures = models.slice(0, -1);
    const unread = this.findClaims(lines, figures);
    const isShort = auditor.game.map.format === "house" && !FULL_ONLY.some((name) => claims.has(name));
    const wanted = models.filter(({ name }) => !(FULL_ONLY.includes(name) && (isShort || report === "short")));
    const places = wanted.map(({ name, truth }) => (truth ? claims.get(name) : heading));
    const misshapen = (fault: FaultKind, index: number, found: Line | undefined): OutputFault => {
      const { name, sign, truth } = wanted[index];
      const format = auditor.game.map.format === "plain" ? "plain" : ".house";
      const instead = found ? `not ${quoted(found.text)}` : `but the file ${end > 1 ? "ends" : "is empty"}`;
      const message = `Line ${index + 1} of a report in the ${format} format is "${name}${sign}${truth && "<value>"}", ${instead}.`;
      const value = claims.get(name)?.value ?? (truth && "<value>");
      return { ...fault, message, line: found?.line ?? end, claimed: found?.text, truth: name + sign + value };
    };
    const standingAt = (index: number): Line | undefined =>
      [...lines, ...(heading ? [heading] : [])].sort((a, b) => a.line - b.line)[index];

    if (claims.size === 0 || (!heading && auditor.game.steps === 0 && auditor.game.outcome !== "finished")) {
      const index = Math.max(0, places.indexOf(undefined));
      auditor.noted.clear();
      auditor.note(misshapen(NO_GAME, index, standingAt(index)));
      return;
    }
    for (const [index, place] of places.entries()) {
      const { name, sign, truth } = wanted[index];
      if (!place && !truth) {
        auditor.note({
          ...NO_HEADING,
          message: `"${name}${sign}" must stand above the steps.`,
          line: index + 1,
          truth: name + sign,
        });
      } else if (!place) {
        const fault = {
          kind: `no-${idOf(name)}`,
          part: "figure",
          title: `The report lacks its line "${name}".`,
        } as const;
        auditor.note({ ...misshapen(fault, index, standingAt(index)), figure: name });
      } else if (place.text.toLowerCase() !== (name + sign + (claims.get(name)?.value ?? "")).toLowerCase()) {
        auditor.note(misshapen(HEAD_SPELLING, index, place));
      }
      if (place && places.slice(index + 1).some((later) => later && later.line < place.line)) {
        auditor.note(misshapen(HEAD_ORDER, index, standingAt(index)));
      }
    }
    for (const { line, text } of unread) {
      auditor.note({ ...EXTRA_LINE, message: `${quoted(text)} is no line of a report.`, line, claimed: text });
    }
    this.judgeForm(isShort, report, heading?.line ?? end);
    if (!auditor.stopped) this.judgeFigures();
  }

  /** Finds each figure's line, and returns the lines that are left. */
  private findClaims(lines: readonly Line[], figures: readonly { name: string; sign: string }[]): Line[] {
    const unread = new Set(lines);
    const claim = (name: string, found: Line | undefined): void => {
      if (!found) return;
      this.claims.set(name, { ...found, value: looseParts(found.text)?.value ?? "" });
      unread.delete(found);
    };
    for (const { name, sign } of figures) {
      const named = lines.filter(({ text }) => looseParts(text)?.name === lettersOf(name));
      claim(name, named.find(({ text }) => text.startsWith(name + sign)) ?? named[0]);
    }
    // A figure under another name is known by its place among the others.
    if (this.claims.size * 2 >= figures.length - 1 && this.claims.size > 0) {
      for (const [index, { name }] of figures.entries()) {
        const line = (this.claims.get(figures[index - 1]?.name)?.line ?? 0) + 1;
        const stranger = [...unread].find((one) => one.line === line && /[=:]\s*\S+$/.test(one.text));
        if (!this.claims.has(name) && !(FULL_ONLY.includes(name) && !FULL_ONLY.some((one) => this.claims.has(one))))
          claim(name, stranger);
      }
    }
    return [...unread];
  }

  private judgeForm(isShort: boolean, report: string | undefined, headingLine: number): void {
    const extra = FULL_ONLY.map((name) => this.claims.get(name)).find(Boolean);
    if (report === "full" && isShort) {
      const message =
        "InDock and Score belong above the steps. If the course asks for the short report, add --report short.";
      this.auditor.note({ ...SHORT_REPORT, message, line: headingLine, truth: "InDock = <value>" });
    } else if (report === "short" && extra) {
      const message = `${quoted(extra.text)} is no line of the short report.`;
      this.auditor.note({ ...FULL_REPORT, message, line: extra.line, claimed: extra.text });
    }
  }

  private valueOf(name: string): string | undefined {
    return this.claims.get(name)?.value.replace(/^0+(?=\d)/, "");
  }

  private judgeFigures(): void {
    const { auditor } = this;
    const note = auditor.game.outcome === undefined ? this.endWithoutFinish() : "";
    for (const { name: figure, truth } of reportHead(auditor.game).map(partsOf)) {
      const [line, claimed] = [this.claims.get(figure)?.line, this.valueOf(figure)];
      if (line === undefined || claimed === undefined || claimed === truth) continue;
      if (figure === "Score" && this.followsFromFalseFigures(Number(claimed))) continue;
      const meanings = [truth.toLowerCase(), ...(SYNONYMS[truth.toLowerCase()] ?? [])];
      const fault: FaultKind = meanings.includes(claimed.toLowerCase())
        ? HEAD_SPELLING
        : {
            kind: `false-${idOf(figure)}`,
            part: "figure",
            title: `The report's "${figure}" is not what its steps lead to.`,
          };
      const message = `${figure} is given as ${quoted(claimed)}, but the steps lead to "${truth}".`;
      auditor.note({
        ...fault,
        message: /Status|Score/.test(figure) ? message + note : message,
        line,
        figure,
        claimed,
        truth,
      });
    }
  }

  /** A score that is worked out rightly from a false count is no second fault. */
  private followsFromFalseFigures(claimed: number): boolean {
    const { steps, dirtLeft, score } = this.auditor.game;
    const excess = (name: string, truth: number): number => Number(this.valueOf(name) ?? truth) - truth;
    const carried = excess("NumSteps", steps) + DIRT_PENALTY * excess("DirtLeft", dirtLeft);
    return carried !== 0 && claimed === score + carried;
  }

  /** Ends a mission whose steps stop with no F, and returns what to tell a reader who is surprised. */
  private endWithoutFinish(): string {
    const { auditor } = this;
    const { game } = auditor;
    const status = this.claims.get("Status");
    // A plain log does not show a finish, so one that stops early stands for it.
    if (game.map.format === "plain" || status?.value.toUpperCase() === "FINISHED") {
      auditor.take("F");
      if (!status) return "";
      const message = 'Status is given as "FINISHED", but the steps do not end in F, so they lead to "WORKING".';
      auditor.note({
        ...NO_FINISH,
        message,
        line: status.line,
        figure: "Status",
        claimed: status.value,
        truth: "WORKING",
      });
      return "";
    }
    const failure = { kind: "reported", message: "The report tells of an algorithm that failed here." };
    const failed = game.clone();
    failed.fail(failure);
    // Where the steps run out on the dock, only the score tells a last answer that was not F from a failure.
    if (game.steps === game.map.maxSteps && this.valueOf("Score") !== String(failed.score)) {
      auditor.take("s");
      return " They do not end in F.";
    }
    game.fail(failure);
    return " They stop before the mission is over, with no F, as only an algorithm that failed leaves them.";
  }
}

/** `DirtLeft` and `Dirt left` are `dirt-left`. */
const idOf = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])| /g, "-").toLowerCase();
