import type { Command } from "commander";

export interface PageOptions {
  readonly out?: string;
  readonly open: boolean;
}

export function addPageOptions(command: Command, usualPlace: string): Command {
  return command
    .option("--out <file>", `the page to write; it replaces only an earlier page (default: ${usualPlace})`)
    .option("--no-open", "do not open the page in a browser");
}
