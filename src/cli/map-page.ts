import type { Command } from "commander";
import { listed } from "../core/text/text.js";
import { writeMapPage } from "../pages/map.js";
import { WORLDS } from "../worlds/index.js";
import { showPage } from "./open-page.js";
import { addPageOptions, type PageOptions } from "./page-options.js";
import { addRuleOptions, type RuleOptions, rulesGiven } from "./rule-options.js";
import { warn } from "./terminal.js";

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
