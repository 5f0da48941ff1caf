import { resolve } from "node:path";
import type { Command } from "commander";
import open from "open";
import { listed } from "../core/text/text.js";
import { writeMapPage } from "../pages/map.js";
import { WORLDS } from "../worlds/index.js";
import { addRuleOptions, type RuleOptions, rulesGiven } from "./rule-options.js";
import { say, warn } from "./terminal.js";

export interface PageOptions {
  readonly out?: string;
  readonly open: boolean;
}

export function addPageOptions(command: Command, usualPlace: string): Command {
  return command
    .option("--out <file>", `the page to write; it replaces only an earlier page (default: ${usualPlace})`)
    .option("--no-open", "do not open the page in a browser");
}

export function hasDesktop({ platform, env }: Pick<NodeJS.Process, "platform" | "env"> = process): boolean {
  if (env.CI) return false;
  if (platform === "linux") return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY || env.WSL_DISTRO_NAME);
  return (platform === "darwin" || platform === "win32") && !env.SSH_CONNECTION;
}

/** Says where a page is, and opens it in the browser if that is wanted and there is a desktop. */
export async function showPage(path: string, wanted = true): Promise<void> {
  say(`The page is ${resolve(path)}`);
  const advise = (): void => warn("No browser could be started. Open that file in one yourself.");
  if (!wanted) return;
  if (hasDesktop()) await open(resolve(path)).catch(advise);
  else advise();
}

/** The argument, the options and the action that `play` and `edit` share. */
export function addMapPage(command: Command, mode: "play" | "edit"): void {
  const usualPage = `fogwalk-${mode}.html`;
  const names = WORLDS.map(({ name }) => name);
  command.argument("[map-or-world]", `a map's file, or ${listed(names, "or")}`);
  addRuleOptions(command, WORLDS);
  addPageOptions(command, usualPage).action(
    (subject: string | undefined, { out = usualPage, open, ...options }: PageOptions & RuleOptions) => {
      for (const warning of writeMapPage(mode, subject, out, WORLDS, rulesGiven(options))) warn(warning);
      return showPage(out, open);
    },
  );
}
