export type { Agent, AgentFactory, Remark } from "./core/agent.js";
export { play } from "./core/referee.js";
export type { DungeonAction, DungeonAgent, DungeonBriefing, DungeonObservation } from "./worlds/dungeon/dungeon.js";
export { dungeon } from "./worlds/dungeon/index.js";
export { maze } from "./worlds/maze/index.js";
export type { MazeAction, MazeAgent, MazeObservation } from "./worlds/maze/maze.js";
export type { VacuumAction, VacuumAgent, VacuumBriefing, VacuumObservation } from "./worlds/vacuum/house.js";
export { vacuum } from "./worlds/vacuum/index.js";
