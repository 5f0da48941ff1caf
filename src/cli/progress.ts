import { SingleBar } from "cli-progress";
import { visible } from "../core/text/text.js";
import { beforeExit } from "../system/exit.js";
import { warn, withoutPasswords } from "./terminal.js";

/** A bar on standard error, where that is a terminal, and the messages that come while it is shown. */
export class Progress {
  private readonly bar = new SingleBar({
    format: "{bar} {value}/{total} {unit}, {eta_formatted} to go",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    etaBuffer: 200,
    clearOnComplete: true,
    gracefulExit: false,
    // Otherwise it switches the terminal's wrapping off, and `kill -9` would leave it so.
    linewrap: true,
  });
  private callOff: (() => void) | undefined;

  start(done: number, total: number, unit = "games"): void {
    this.bar.start(total, done, { unit });
    this.callOff = beforeExit(() => this.bar.stop());
  }

  readonly advance = (): void => this.bar.increment();

  readonly tell = (message: string): void => {
    const clearLine = this.callOff && process.stderr.isTTY ? "\r\x1b[K" : "";
    warn(clearLine + visible(withoutPasswords(message)));
  };

  stop(): void {
    this.bar.stop();
    this.callOff?.();
    this.callOff = undefined;
  }
}
