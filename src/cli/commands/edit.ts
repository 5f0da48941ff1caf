import type { Command } from "commander";
import { examples } from "../arguments.js";
import { addMapPage } from "../page.js";

export function addEdit(program: Command): void {
  const command = program
    .command("edit")
    .summary("draw a map in the browser, and try it at once")
    .description(
      "Open a new map in the editor, or a map's file, even a broken one. Save downloads a copy, and leaves the file as it is.",
    )
    .addHelpText(
      "after",
      examples("fogwalk edit", "fogwalk edit dungeon", "fogwalk edit flat.house --rule charge=1/10"),
    );
  addMapPage(command, "edit");
}
