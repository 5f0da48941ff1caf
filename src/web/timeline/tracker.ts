import { BUMP, type Scene } from "../../core/contract/scene.js";
import { type Cell, opposite } from "../../core/grid/grid.js";
import { bumpedTrack, type CellState, cellState, type Frame, RECENT_STEPS, type Tracks, walkedTrack } from "./frame.js";
import { countIn, Tileset } from "./tileset.js";

/** Follows a live scene, and adds what a scene forgets: the trail, the bumps and the visits. */
export class Tracker {
  readonly tileset = new Tileset();
  private readonly tracks: Uint8Array;
  private readonly visits: Int32Array;
  private readonly recent: Cell[];
  private step = 0;

  constructor(private readonly scene: Scene) {
    this.tracks = new Uint8Array(scene.grid.size);
    this.visits = new Int32Array(scene.grid.size);
    this.visits[scene.actor] = 1;
    this.recent = [scene.actor];
  }

  /** Call it after the scene has followed an action. Returns the cells that may look different, each once. */
  follow(): Cell[] {
    const { actor, heading, event, changed } = this.scene;
    const from = this.recent[this.recent.length - 1];
    const touched = [...changed];
    const track = (cell: Cell, tracks: Tracks): void => {
      const before = this.tracks[cell];
      this.tracks[cell] |= tracks;
      if (this.tracks[cell] !== before) touched.push(cell);
    };
    if (actor !== from) {
      this.visits[actor]++;
      touched.push(actor);
    }
    if (heading !== undefined && actor !== from) {
      track(from, walkedTrack(heading));
      track(actor, walkedTrack(opposite(heading)));
    } else if (heading !== undefined && event?.kind === BUMP) track(actor, bumpedTrack(heading));
    if (this.recent.push(actor) > RECENT_STEPS) this.recent.shift();
    this.step++;
    return touched.filter((cell, i) => touched.indexOf(cell) === i);
  }

  stateAt(cell: Cell): CellState {
    const { scene } = this;
    return cellState(this.tileset.tileAt(scene, cell).number, scene.sensed[cell], this.tracks[cell]);
  }

  countAt(cell: Cell): number {
    return countIn(this.scene, cell);
  }

  visitsAt(cell: Cell): number {
    return this.visits[cell];
  }

  /** The present. Its cells go on changing with the scene. */
  now(): Frame {
    const { grid, looks, heading, event } = this.scene;
    return {
      grid,
      looks,
      tiles: this.tileset.tiles,
      heading,
      event,
      step: this.step,
      recent: [...this.recent],
      landmarks: [],
      stateAt: (cell) => this.stateAt(cell),
      countAt: (cell) => this.countAt(cell),
      visitsAt: (cell) => this.visitsAt(cell),
    };
  }
}
