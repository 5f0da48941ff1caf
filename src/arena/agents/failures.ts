// What an outside agent is told when it fails. No message holds a measured time, a process id or a temporary path,
// so a game that is played again gives the same result.
import { existsSync } from "node:fs";
import { basename, extname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Failure } from "../../core/contract/game.js";
import { MAX_LINE } from "../../core/limits.js";
import { counted, grouped, listed, quoted, visible } from "../../core/text/text.js";
import { backstopOf } from "../../system/clock.js";
import { agentValue, PYTHON, shellLine } from "../../system/shell.js";
import type { Exit } from "../../system/supervisor.js";
import type { Limits } from "./limits.js";

/** The exit status by which our hosts say that what they were given is no agent. hosts/host.h has it too. */
export const HOST_CANNOT_LOAD = 78;

const ERRORS_SHOWN = 5;
const TAIL_LINES = 12;
const TAIL_COLUMNS = 300;
/** The line on which Python, Java, JavaScript or C++ names an exception. */
const NAMES_ERROR = /^(?:[\w.$]*(?:Error|Exception)\b|terminate called)/;
/** Java and JavaScript name an error above its frames, so many frames would push it out of sight. */
const DEEP_TRACE = /((?:\r?\n[ \t]+at .*){4})(?:\r?\n[ \t]+at .*)+/g;

/** The frames of Java's and Node's own code, which may be all of those that are kept. */
const RUNTIME_FRAME = /\r?\n[ \t]+at (?:(?:java|jdk)\.[\w.]+\/|(?:.*\()?node:).*/g;
/** What pdb prints first. */
const PDB_GREETING = /^(> .*\(\d+\).*\(\)|--Return--)$/;
const INTERPRETERS: Readonly<Record<string, string>> = { ".java": "java", ".jar": "java -jar", ".sh": "sh" };

const TIME_LIMITS = {
  startup: "It gave no first answer within",
  step: "It gave no answer within",
  game: "It did not finish the game within",
} as const;

export type TimeLimit = keyof typeof TIME_LIMITS;

/** It was stopped, or kept from running, for far longer than its limit. */
export function pastBackstop(which: TimeLimit, limits: Limits): Failure {
  const message =
    `${TIME_LIMITS[which]} ${backstopOf(limits[which])} s by the wall clock, the backstop of --${which}-timeout. ` +
    "It was stopped, or waited for a core or the disk, for most of that time.";
  return { kind: which === "game" ? "too-slow" : "timeout", message };
}

export function timedOut(which: TimeLimit, limits: Limits, hosted: boolean): Failure {
  const message = `${TIME_LIMITS[which]} ${limits[which]} s (--${which}-timeout).`;
  if (which === "game") return { kind: "too-slow", message };
  // Our hosts do their own flushing.
  const advice = hosted ? "" : ", and flush standard output after each answer";
  return { kind: "timeout", message: `${message} Look for an endless loop${advice}.` };
}

export const UNFLUSHED: Failure = {
  kind: "unflushed",
  message:
    "Its answer had no newline, or came only once time was up and its input was closed. " +
    "Read one line at a time, end each answer with a newline, and flush standard output after it.",
};

export const LONG_LINE: Failure = {
  kind: "long-line",
  message: `It printed a line of more than ${grouped(MAX_LINE)} characters. End each answer with a newline.`,
};

export const NOT_READING: Failure = {
  kind: "not-reading",
  message: 'It keeps answering without reading its input. Wait for each "see" line, and answer it exactly once.',
};

export const FLOODED: Failure = {
  kind: "flooded",
  message: "It flooded standard error. Look for a loop that prints, or log less.",
};

export const LEFT_CHILDREN: Failure = {
  kind: "left-children",
  message: "It exited, and left processes running. Wait for each process that it starts, or end it, before exiting.",
};

export function doesNotCompile(errors: readonly string[]): Failure {
  const lines = ["It does not compile:", ...errors.slice(0, ERRORS_SHOWN).map(logLine)];
  return { kind: "cannot-start", message: lines.join("\n") };
}

export function ended({ status, signal, outOfMemory }: Exit, limits: Limits, hosted: boolean): Failure {
  if (outOfMemory) return { kind: "memory", message: `It used more than ${limits.memory} MiB (--memory-limit).` };
  if (status === 0) return { kind: "exited", message: "It exited before the game was over." };
  if (hosted && status === HOST_CANNOT_LOAD) return { kind: "cannot-start", message: "It could not be loaded." };
  return { kind: "crashed", message: signal ? `It was killed by ${signal}.` : `It exited with status ${status}.` };
}

export function cannotStart(program: string, cause: string, builtIns: readonly string[]): Failure {
  const example = agentValue([...(INTERPRETERS[extname(program)] ?? PYTHON).split(" "), program]);
  const advice = existsSync(program)
    ? ` Put its interpreter first, as in ${visible(shellLine(["--agent", example]))}, or give the path of an executable file, as in "./bot".`
    : basename(program) === program
      ? ` It is neither a program on the PATH nor a built-in agent (${listed(builtIns, "or")}).`
      : "";
  return { kind: "cannot-start", message: `Cannot start ${quoted(program, 200)}: ${cause}.${advice}` };
}

/** The turn in which an agent failed. */
export interface Turn {
  /** How many steps were done before it, which is where the page shows it. */
  readonly steps: number;
  readonly sent: string;
  readonly received?: string;
}

/** Adds what a student needs in order to find the fault. */
export function withEvidence({ kind, message }: Failure, turn: Turn | undefined, log: string): Failure {
  const lines = [message];
  if (turn) {
    const received = turn.received === undefined ? "nothing" : quoted(turn.received);
    lines.push(
      `After ${counted(turn.steps, "step")} it was sent ${quoted(turn.sent, 300)}, and ${received} came back.`,
    );
  }
  if (PDB_GREETING.test(turn?.received ?? ""))
    return {
      kind,
      message: [...lines, "That is pdb. To use breakpoint(), play a single game with --debug."].join("\n"),
    };
  const traced = withPluginFrames(stripVTControlCharacters(log)).trimEnd();
  const trimmed = traced.replace(RUNTIME_FRAME, "").replace(DEEP_TRACE, "$1\n    …");
  if (trimmed !== "") lines.push("The end of its standard error:", ...tailOf(trimmed.split(/\r?\n/)).map(logLine));
  return { kind, message: lines.join("\n") };
}

/** A line of addr2line's, which hosts/stack.h runs. The standard library's templates are compiled into a plug-in too. */
const PLUGIN_FRAME =
  /^(?:0x0*([\da-f]+):| \(inlined by\)) (.{1,3000}?) (?:at )?([^ \n]{0,300}|\/.{0,300}):(\d+|\?)(?: \(discriminator \d+\))?\n/gm;
const LIBRARY_FUNCTION = /^(?:[^(<]* )?(?:std|__gnu_cxx)::[^ ]*(?:<|\(|operator)/;

const withPluginFrames = (log: string): string =>
  log.replace(PLUGIN_FRAME, (_, offset: string, name: string, file: string, line: string) => {
    const hasLine = Number(line) > 0;
    if (hasLine ? file.includes("/include/c++/") : LIBRARY_FUNCTION.test(name)) return "";
    return `    at ${name.slice(0, 200)} (${hasLine ? `${basename(file)}:${line}` : `+0x${offset}, built without -g`})\n`;
  });

/** The last lines. Where a long message or later logging has pushed an exception out of them, it comes first. */
function tailOf(lines: readonly string[]): string[] {
  const first = Math.max(0, lines.length - TAIL_LINES);
  const named = lines.findLastIndex((line) => NAMES_ERROR.test(line));
  if (named < 0 || named >= first) return lines.slice(first);
  const from = Math.max(0, named - 3);
  return named + 3 >= first ? lines.slice(from) : [...lines.slice(from, named + 3), "…", ...lines.slice(first)];
}

function logLine(line: string): string {
  const text = stripVTControlCharacters(line).replaceAll("\t", "    ");
  return `  ${visible(text.slice(0, TAIL_COLUMNS))}${text.length > TAIL_COLUMNS ? "…" : ""}`;
}
