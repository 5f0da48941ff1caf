import { findTool, TOOLS } from "./tools.js";

/** Says, under the results, which tests were skipped and why. Where CI requires the tools, fails at once. */
export default function setup() {
  const missing = Object.entries(TOOLS).filter(([tool]) => !findTool(tool));
  const notes = missing.map(([, { tests, install }]) => `Skipped ${tests}. To run them, ${install}.`);
  if (notes.length > 0 && process.env.FOGWALK_REQUIRE_TOOLS)
    throw new Error(`No test may be skipped.\n${notes.join("\n")}`);
  return () => {
    for (const note of notes) console.warn(note);
  };
}
