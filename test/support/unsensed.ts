import { placesWithin } from "../../src/worlds/dungeon/rules.js";

const cellsOf = ({ sensed }) => [...sensed.keys()];

/** For each world, a map that differs from the given one wherever the scene's agent has sensed nothing. */
export const CHANGE_UNSENSED = {
  maze(map, scene) {
    const unsensed = cellsOf(scene).filter((cell) => !scene.sensed[cell]);
    const treasure = scene.sensed[map.treasure] ? map.treasure : unsensed.at(-1);
    const walls = map.walls.map((wall, cell) => (cell === treasure ? 0 : scene.sensed[cell] ? wall : 1 - wall));
    return { ...map, walls, treasure };
  },

  vacuum(map, scene) {
    // The wall sensor tells that the cells beside the robot are floor, though not their dirt.
    const felt = (cell) => [0, 1, 2, 3].some((heading) => scene.sensed[map.grid.neighbour(cell, heading)]);
    const walls = map.walls.map((wall, cell) => (scene.sensed[cell] || felt(cell) ? wall : 1 - wall));
    const dirt = map.dirt.map((level, cell) => (walls[cell] ? 0 : scene.sensed[cell] ? level : (level % 9) + 1));
    return { ...map, walls, dirt };
  },

  dungeon(map, scene) {
    const sensed = cellsOf(scene).filter((cell) => scene.sensed[cell]);
    const smelt = new Set(sensed.flatMap((cell) => placesWithin(map, cell, 2)));
    const caves = cellsOf(scene).filter((cell) => scene.terrainAt(cell) === "cave");
    const treasure = map.treasure.slice();
    for (const cave of caves) if (!scene.sensed[cave]) treasure[cave] ^= 1;
    const arrows = map.arrows.map((arrow, cell) => (scene.sensed[cell] ? arrow : 1 - arrow));
    const far = caves.filter((cave) => !smelt.has(cave) && cave !== map.end);
    const otyughs = map.otyughs.slice();
    for (const [i, cave] of far.entries()) otyughs[cave] = map.otyughs[far[(i + 1) % far.length]];
    return { ...map, treasure, arrows, otyughs };
  },

  corridor: (map, scene) => ({ ...map, door: scene.sensed[map.door] ? map.door : scene.sensed.lastIndexOf(0) }),
};
