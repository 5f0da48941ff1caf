import type { Looks, PropLook } from "../../core/contract/looks.js";
import type { Scenery, Terrain } from "../../core/contract/scene.js";
import type { Cell, Sides } from "../../core/grid/grid.js";

/** What a cell holds, but for its count. Cells that look alike share one. */
export interface Tile {
  /** Its place in its tileset. */
  readonly number: number;
  readonly terrain: Terrain;
  readonly passages: Sides;
  readonly props: readonly PropLook[];
}

/** A tile, and those that have one more prop. */
interface Node extends Tile {
  readonly children: Map<PropLook, Node>;
}

export const isCavern = ({ terrain }: Tile): boolean => terrain === "cave" || terrain === "tunnel";

/** Numbers each kind of cell as it is met, so that a cell is kept as one integer however many props a world has. */
export class Tileset {
  readonly tiles: Tile[] = [];
  private readonly bare: Record<Terrain, Node[]> = { floor: [], wall: [], cave: [], tunnel: [] };

  tileAt(scenery: Scenery, cell: Cell): Tile {
    const terrain = scenery.terrainAt(cell);
    const passages = scenery.passagesAt(cell);
    this.bare[terrain][passages] ??= this.add(terrain, passages, []);
    let node = this.bare[terrain][passages];
    for (const { look } of scenery.propsAt(cell)) {
      const child = node.children.get(look) ?? this.add(terrain, passages, [...node.props, look]);
      node.children.set(look, child);
      node = child;
    }
    return node;
  }

  private add(terrain: Terrain, passages: Sides, props: readonly PropLook[]): Node {
    const node = { number: this.tiles.length, terrain, passages, props, children: new Map() };
    this.tiles.push(node);
    return node;
  }
}

/** Those of a world's props that some tile has. */
export const propsIn = (looks: Looks, tiles: readonly Tile[]): PropLook[] =>
  looks.props.filter((look) => tiles.some(({ props }) => props.includes(look)));

/** The count that a cell shows, or 0. */
export const countIn = (scenery: Scenery, cell: Cell): number =>
  scenery.propsAt(cell).find(({ count }) => count)?.count ?? 0;
