// A program. The pool runs one for each job, and hands it game after game.
import { beforeExit } from "../system/exit.js";
import { collectGarbageIfLarge } from "../system/garbage.js";
import { WORLDS } from "../worlds/index.js";
import { playTask, type Task } from "./job.js";

// A listener that came and went with each game could lose the signal by which the pool ends us.
beforeExit(() => {});
// The match has gone, perhaps by `kill -9`.
process.on("disconnect", () => process.exit());

process.on("message", async (task: Task) => {
  collectGarbageIfLarge(task.jobs[0].map);
  const result = await playTask(task, WORLDS);
  collectGarbageIfLarge(task.jobs[0].map);
  process.send?.(result);
});
process.send?.("ready");
