import type { Command } from "commander";
import { messageOf } from "../core/text/text.js";
import { type Visibility, writeResults, writeUnfinished } from "../grading/reports/gradescope.js";
import type { Grade } from "../grading/result.js";
import { beforeExit } from "../system/exit.js";

const STOPPED =
  "Grading was stopped before its end, most likely at the time limit. These are the points earned until then.\n\n";
const WRITE_EVERY_MS = 1000;

/**
 * Keeps a `results.json` in place from before the command line is parsed, which says what has happened so far.
 * Nothing can be written after `kill -9`, so each one is true of that ending too.
 */
export class ResultsGuard {
  private path: string | undefined;
  private callOff: (() => void) | undefined;
  private writeEarned: (() => void) | undefined;
  private written = 0;

  constructor(program: Command, command: Command) {
    program.hook("preSubcommand", (_, chosen) => {
      if (chosen === command) this.open(program.args);
    });
    const { outputError } = command.configureOutput();
    command.configureOutput({
      outputError: (message, write) =>
        outputError?.(message, (text) => {
          write(text);
          this.fail(text.trim());
        }),
    });
  }

  /** Runs what grades the program and writes the true results. */
  async during(grade: () => Promise<void>): Promise<void> {
    try {
      await grade();
    } catch (error) {
      this.fail(messageOf(error));
      throw error;
    }
  }

  /** Keeps the points earned so far, which a program that uses up the autograder's time would otherwise lose. */
  keep(soFar: () => Grade, visibility?: Visibility): void {
    const { path } = this;
    if (path === undefined) return;
    this.writeEarned = () => writeResults(path, soFar(), visibility, STOPPED);
    if (Date.now() - this.written < WRITE_EVERY_MS) return;
    this.writeEarned();
    this.written = Date.now();
  }

  /** The true results are written, and nothing may replace them. */
  release(): void {
    this.callOff?.();
    this.path = undefined;
  }

  private open(args: readonly string[]): void {
    const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
    const words = own.flatMap((word) => (word.startsWith("--gradescope=") ? word.split(/=(.*)/s, 2) : [word]));
    if (!words.includes("--gradescope") || words.some((word) => ["--list", "--help", "-h"].includes(word))) return;
    const path = words[words.lastIndexOf("--gradescope") + 1];
    if (path === undefined) return;
    writeUnfinished(path, "It was killed, most likely because the machine ran out of memory or time.");
    this.path = path;
    this.callOff = beforeExit(() =>
      this.fail("It was stopped from outside, as by a time limit, or by an error of fogwalk's.", this.writeEarned),
    );
  }

  /** @param instead What to write, where some points are earned and no error has put them in doubt. */
  private fail(why: string, instead?: () => void): void {
    const { path } = this;
    this.release();
    try {
      if (instead) instead();
      else if (path !== undefined) writeUnfinished(path, why);
    } catch {
      // The last results still stand, and the error that matters is the one being reported.
    }
  }
}
