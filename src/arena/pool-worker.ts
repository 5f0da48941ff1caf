// A program. The pool runs one for each job, and hands it game after game.
import { WORLDS } from "../worlds/index.js";
import { playTask, type Task } from "./job.js";

// The match has gone, perhaps by `kill -9`.
process.on("disconnect", () => process.exit());

export const play = (task: Task): ReturnType<typeof playTask> => playTask(task, WORLDS);
