// A program. It is told what its parent has started and ended, and clears what is left when its parent dies.
import { createInterface } from "node:readline";
import { clear } from "./leftovers.js";

const entries = new Set<string>();

createInterface({ input: process.stdin })
  .on("line", (line) => entries[line.startsWith("+") ? "add" : "delete"](line.slice(1)))
  .on("close", () => {
    // The newest first, so that a process goes before its folder.
    for (const entry of [...entries].reverse()) clear(JSON.parse(entry));
  });
