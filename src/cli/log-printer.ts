import { stripVTControlCharacters } from "node:util";
import { visible } from "../core/text/text.js";

/** Shows an agent's standard error on ours, with the step before each line. */
export class LogPrinter {
  /** The step of the line that is not yet ended. */
  private openStep: number | undefined;

  print(step: number, text: string): void {
    if (step !== this.openStep) this.endLine();
    let shown = "";
    for (const [, line, end] of stripVTControlCharacters(text).matchAll(/(?!$)([^\n]*?)(\r?\n|$)/g)) {
      if (this.openStep === undefined) shown += `[step ${step}] `;
      shown += visible(line.replaceAll("\t", "    ")) + (end && "\n");
      this.openStep = end ? undefined : step;
    }
    process.stderr.write(shown);
  }

  endLine(): void {
    if (this.openStep !== undefined) process.stderr.write("\n");
    this.openStep = undefined;
  }
}
