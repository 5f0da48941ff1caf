import { GridTransform, type Orientation } from "../../core/grid/orientation.js";
import type { House } from "./house.js";

export function orientHouse(house: House, orientation: Orientation): House {
  const to = new GridTransform(house.grid, orientation);
  return {
    ...house,
    grid: to.grid,
    walls: to.layer(house.walls),
    dirt: to.layer(house.dirt),
    dock: to.cell(house.dock),
  };
}
