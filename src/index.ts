// The library. Every name here is a promise to users, and is described in docs/library.md.
import { type OpenedReplay, readReplay as readReplayOf } from "./core/play/replay-reader.js";
import { world as dungeon } from "./worlds/dungeon/world.js";
import { world as maze } from "./worlds/maze/world.js";
import { world as vacuum } from "./worlds/vacuum/world.js";

export type { Agent, AgentFactory, Remark } from "./core/contract/agent.js";
export type { Game, Transition } from "./core/contract/game.js";
export type { Replay } from "./core/contract/replay.js";
export type { Rules } from "./core/contract/rules.js";
export type { World } from "./core/contract/world.js";
export { type PlayOptions, play, type Result } from "./core/play/referee.js";
export type { Parsed, Problem } from "./core/text/problem.js";
export { DungeonController } from "./worlds/dungeon/controller.js";
export type {
  Dungeon,
  DungeonAction,
  DungeonAgent,
  DungeonBriefing,
  DungeonObservation,
  DungeonSettings,
} from "./worlds/dungeon/dungeon.js";
export type { Maze, MazeAction, MazeAgent, MazeObservation } from "./worlds/maze/maze.js";
export { fromPlayer, GameManager, type Move, type Player } from "./worlds/maze/player.js";
export {
  type BatteryMeter,
  type Direction,
  type DirtSensor,
  fromAlgorithm,
  type Step,
  type VacuumAlgorithm,
  type WallsSensor,
} from "./worlds/vacuum/algorithm.js";
export type { House, VacuumAction, VacuumAgent, VacuumBriefing, VacuumObservation } from "./worlds/vacuum/house.js";
export { dungeon, maze, vacuum };

/** Reads a replay file's text and plays it again, so that nothing in it is taken on trust. Never throws. */
export function readReplay(text: string): OpenedReplay {
  return readReplayOf(text, [maze, vacuum, dungeon]);
}
