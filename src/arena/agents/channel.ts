import type { Remark } from "../../core/contract/agent.js";
import type { Failure } from "../../core/contract/game.js";
import { MAX_LINE } from "../../core/limits.js";
import type { Deadline } from "../../system/clock.js";
import { LineSplitter } from "../../system/lines.js";
import type { Exit, Supervised } from "../../system/supervisor.js";
import {
  ended,
  FLOODED,
  LONG_LINE,
  NOT_READING,
  pastBackstop,
  type TimeLimit,
  timedOut,
  UNFLUSHED,
} from "./failures.js";
import type { Limits } from "./limits.js";

/** How many answers an agent may give before they are asked for, and how many bytes of input it may leave unread. */
const MAX_AHEAD = 1000;
const MAX_UNREAD = 65_536;
/** How many characters are read before they are needed. */
const MAX_BACKLOG = 2 ** 20;
/** The bytes of standard error in one game, and in a turn that also runs out of time. */
const MAX_LOG = 256 * 2 ** 20;
const MAX_LOG_OF_LATE_TURN = 65_536;
/** How many seconds an agent has to exit by itself, once its input is closed. */
const GRACE = 0.5;

/**
 * The lines to and from an agent's process, under its limits. Lines are taken in the order printed, and a failure only
 * after the lines before it, so that a game does not depend on how the system happens to cut up the stream.
 */
export class Channel {
  private readonly splitter = new LineSplitter(MAX_LINE);
  private lines: string[] = [];
  private taken = 0;
  private backlog = 0;
  private actionsWaiting = 0;
  private answers = 0;
  private logBeforeTurn = 0;
  private watchedAhead = false;
  private exit: Exit | undefined;
  private late: { readonly which: TimeLimit; readonly byBackstop: boolean } | undefined;
  private remark: Remark | undefined;
  private turnDeadline: Deadline | undefined;
  private gameDeadline: Deadline | undefined;
  private wake = (): void => {};

  /** @param hosted Whether the process is one of our hosts. */
  constructor(
    private readonly agent: Supervised,
    private readonly isAction: (text: string) => boolean,
    private readonly limits: Limits,
    private readonly hosted: boolean,
  ) {
    agent.stdout.setEncoding("utf8").on("data", (text: string) => this.receive(text));
    agent.stderr.on("data", () => this.wake());
    const noteExit = (exit: Exit): void => {
      this.exit = exit;
      this.wake();
    };
    // An error of the machine ends the game too, and `close` then throws it.
    agent.ended.then(noteExit, () => noteExit({ status: null, signal: null, outOfMemory: false, leftChildren: false }));
  }

  /** What it has printed that is not yet a whole line. */
  get unfinishedLine(): string | undefined {
    return this.splitter.rest || undefined;
  }

  /** Begins a game, with the whole of its time. */
  start(line: string, remark: Remark | undefined): void {
    this.cancelDeadlines();
    this.remark = remark;
    this.answers = 0;
    this.turnDeadline = this.deadline("startup");
    this.tell(line);
  }

  tell(line: string): void {
    if (!this.late) this.agent.stdin.write(`${line}\n`);
  }

  /** Sends a line, and returns the answer or why there is none. */
  async ask(line: string): Promise<string | Failure> {
    this.tell(line);
    this.logBeforeTurn = this.agent.stderrBytes;
    for (;;) {
      if (this.actionsWaiting > 1 && !this.watchedAhead) await this.watchAhead();
      if (this.actionsWaiting > MAX_AHEAD || this.agent.stdin.writableLength > MAX_UNREAD) return NOT_READING;
      if (this.agent.stderrBytes > MAX_LOG) return FLOODED;
      if (this.late)
        return this.late.byBackstop ? pastBackstop(this.late.which, this.limits) : this.whyLate(this.late.which);
      const answer = this.nextAnswer();
      if (answer !== undefined) return answer;
      if (this.splitter.overflowed) return LONG_LINE;
      if (this.exit) return ended(this.exit, this.limits, this.hosted);
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
  }

  /** Closes its input, and lets the agent finish what it is writing. */
  async finish(): Promise<void> {
    if (this.late) return;
    this.agent.stdin.end();
    // With no limit on time, a debugger may still be at work.
    await this.agent.endsWithin(Number.isFinite(this.limits.step) ? GRACE : this.limits.step);
  }

  close(): Promise<Exit> {
    this.cancelDeadlines();
    return this.agent.stop();
  }

  private cancelDeadlines(): void {
    this.turnDeadline?.cancel();
    this.gameDeadline?.cancel();
  }

  private receive(text: string): void {
    if (this.lines.length === 0) this.backlog = 0;
    this.backlog += text.length;
    // Nobody takes the lines of an agent that has failed, and it may print for ever.
    if (this.backlog > MAX_BACKLOG) this.agent.stdout.pause();
    for (const line of this.splitter.push(text)) {
      const trimmed = line.trim();
      this.lines.push(trimmed);
      if (this.isAction(trimmed)) this.actionsWaiting++;
    }
    this.wake();
  }

  private nextAnswer(): string | undefined {
    while (this.taken < this.lines.length) {
      const line = this.lines[this.taken++];
      if (this.taken === this.lines.length) {
        this.lines = [];
        this.taken = 0;
        this.agent.stdout.resume();
      }
      if (line.startsWith("#")) this.remark?.(line.slice(1).trim());
      else return this.accept(line);
    }
    return undefined;
  }

  private accept(answer: string): string {
    this.actionsWaiting--;
    if (this.answers++ > 0) this.turnDeadline?.restart();
    else {
      this.turnDeadline?.cancel();
      this.turnDeadline = this.deadline("step");
      this.gameDeadline = this.deadline("game");
    }
    return answer;
  }

  /** An agent that runs ahead is given time to show whether it ever stops, which a short game would not. */
  private async watchAhead(): Promise<void> {
    this.watchedAhead = true;
    await this.agent.endsWithin(Math.min(GRACE, this.limits.step / 4));
  }

  private deadline(which: TimeLimit): Deadline {
    return this.agent.clock.deadline(this.limits[which], (byBackstop) => {
      const { answers } = this;
      // If it is we who were held up, the answer is in the pipe, and is read before this runs.
      setImmediate(() => {
        if (this.agent.exited || (which !== "game" && this.answers !== answers)) return;
        this.late ??= { which, byBackstop };
        this.wake();
      });
    });
  }

  private async whyLate(which: TimeLimit): Promise<Failure> {
    if (which === "game") return timedOut(which, this.limits, this.hosted);
    if (this.agent.stderrBytes - this.logBeforeTurn > MAX_LOG_OF_LATE_TURN) return FLOODED;
    if (this.isAction(this.splitter.rest.trim())) return UNFLUSHED;
    if (which === "startup" && !this.hosted) {
      // A buffer is flushed at exit, and most agents exit when their input ends.
      this.agent.stdin.end();
      await this.agent.endsWithin(GRACE);
      if (this.actionsWaiting > 0) return UNFLUSHED;
    }
    return timedOut(which, this.limits, this.hosted);
  }
}
