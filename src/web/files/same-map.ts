import type { PageWorld } from "../../core/contract/controls.js";
import type { Scenery } from "../../core/contract/scene.js";
import type { OpenReplay } from "../../core/play/replay-reader.js";
import { Tileset } from "../timeline/tileset.js";

type OnMap = Pick<OpenReplay<PageWorld>, "world" | "map"> & Partial<Pick<OpenReplay, "replay">>;

/** Whether two maps, or those of two games, look and brief alike. Their files may differ, as in their titles. */
export function onSameMap(a: OnMap, b: OnMap): boolean {
  const { world } = a;
  if (world !== b.world) return false;
  if (a.replay && a.replay.map === b.replay?.map) return true;
  if (JSON.stringify(world.brief(a.map)) !== JSON.stringify(world.brief(b.map))) return false;
  const [first, second] = [a, b].map(({ map }) => world.watch(world.start(map)));
  return first.actor === second.actor && lookAlike(first, second);
}

function lookAlike(a: Scenery, b: Scenery): boolean {
  if (JSON.stringify(a.grid) !== JSON.stringify(b.grid)) return false;
  const tileset = new Tileset();
  for (let cell = 0; cell < a.grid.size; cell++) {
    if (tileset.tileAt(a, cell) !== tileset.tileAt(b, cell)) return false;
    if (a.propsAt(cell).some(({ count }, i) => count !== b.propsAt(cell)[i].count)) return false;
  }
  return true;
}
