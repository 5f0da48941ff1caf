import type { Scene } from "../../core/contract/scene.js";
import { type Cell, opposite } from "../../core/grid/grid.js";
import { BUMPED, type Marks, type Moment, PASSAGES, PROP, RECENT_STEPS, SENSED, TERRAIN, WALKED } from "./moment.js";

/** Follows a live scene, and adds what a scene forgets: the trail, the bumps and the visits. */
export class Survey {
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
    const track = (cell: Cell, set: number, side: number): void => {
      const before = this.tracks[cell];
      this.tracks[cell] |= 1 << (set - WALKED + side);
      if (this.tracks[cell] !== before) touched.push(cell);
    };
    if (actor !== from) {
      this.visits[actor]++;
      touched.push(actor);
    }
    if (heading !== undefined && actor !== from) {
      track(from, WALKED, heading);
      track(actor, WALKED, opposite(heading));
    } else if (heading !== undefined && event?.kind === "bump") track(actor, BUMPED, heading);
    if (this.recent.push(actor) > RECENT_STEPS) this.recent.shift();
    this.step++;
    return touched.filter((cell, i) => touched.indexOf(cell) === i);
  }

  marksAt(cell: Cell): Marks {
    const { scene } = this;
    let marks = TERRAIN[scene.terrainAt(cell)] | (scene.passagesAt(cell) << PASSAGES) | (this.tracks[cell] << WALKED);
    for (const { kind } of scene.propsAt(cell)) marks |= PROP[kind];
    return scene.sensed[cell] ? marks | SENSED : marks;
  }

  countAt(cell: Cell): number {
    return this.scene.propsAt(cell).find(({ count }) => count)?.count ?? 0;
  }

  visitsAt(cell: Cell): number {
    return this.visits[cell];
  }

  /** The present. Its cells go on changing with the scene. */
  now(): Moment {
    const { grid, figure, heading, event } = this.scene;
    return {
      grid,
      figure,
      heading,
      event,
      step: this.step,
      recent: [...this.recent],
      landmarks: [],
      marksAt: (cell) => this.marksAt(cell),
      countAt: (cell) => this.countAt(cell),
      visitsAt: (cell) => this.visitsAt(cell),
    };
  }
}
