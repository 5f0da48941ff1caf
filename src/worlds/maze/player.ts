import { type PlayOptions, Referee, type Result } from "../../core/play/referee.js";
import type { Maze, MazeAction, MazeAgent, MazeObservation } from "./maze.js";
import { world as maze } from "./world.js";

export type Move = "UP" | "RIGHT" | "DOWN" | "LEFT" | "BOOKMARK";

/** A maze agent in the courses' own terms. */
export interface Player {
  move(): Move;
  /** The last move hit a wall, and the player stayed where it was. */
  hitWall(): void;
  /** The last move entered the cell that holds this bookmark. */
  hitBookmark(seq: number): void;
}

const ACTION_OF_MOVE = new Map<Move, MazeAction>([
  ["UP", "U"],
  ["RIGHT", "R"],
  ["DOWN", "D"],
  ["LEFT", "L"],
  ["BOOKMARK", "B"],
]);

function tell(player: Player, { wall, bookmark }: MazeObservation): void {
  if (wall) player.hitWall();
  else if (bookmark > 0) player.hitBookmark(bookmark);
}

/** Makes an agent of a `Player`, so that it can go wherever agents go. */
export function fromPlayer(makePlayer: (seed: number) => Player): MazeAgent {
  return (_briefing, seed) => {
    const player = makePlayer(seed);
    return {
      act(observation) {
        tell(player, observation);
        const move = player.move();
        const action = ACTION_OF_MOVE.get(move);
        if (action) return action;
        throw new TypeError(`move() returned ${String(move)}, not UP, RIGHT, DOWN, LEFT or BOOKMARK.`);
      },
    };
  };
}

/** Runs a `Player` through a maze. */
export class GameManager {
  constructor(
    private readonly map: Maze,
    private readonly makePlayer: (seed: number) => Player,
  ) {}

  /** Creates a player, and calls its `move()` at most `MaxSteps` times. */
  run(options?: PlayOptions): Result {
    const referee = new Referee(maze, this.map, options);
    let player: Player | undefined;
    const turn = referee.attach(
      fromPlayer((seed) => {
        player = this.makePlayer(seed);
        return player;
      }),
    );
    while (!referee.over) turn();
    // An agent hears of a move only when asked for the next, but a player hears of its last move too.
    if (player && referee.game.outcome === "unsolved") tell(player, referee.game.observation);
    return referee.result();
  }
}
