import { fixedSettings, type GenerateOptions } from "../../core/contract/generation.js";
import { integer } from "../../core/contract/spaces.js";
import { MAX_SETTING } from "../../core/limits.js";
import { ampleSteps } from "./ample-steps.js";
import { generateHouse } from "./generator.js";
import { generateHardHouse } from "./hard-houses.js";
import type { House } from "./house.js";

export const SETTINGS = { steps: integer(0, MAX_SETTING), battery: integer(0, MAX_SETTING) };

/** An ordinary or a hard house, with any settings fixed. An ordinary one's steps stay ample for the battery given. */
export function generate(options: GenerateOptions): House {
  const { steps, battery } = fixedSettings<{ steps: number; battery: number }>(SETTINGS, options.settings);
  const drawn = (options.hard ? generateHardHouse : generateHouse)(options);
  const house = { ...drawn, maxBattery: battery ?? drawn.maxBattery };
  const keepSteps = options.hard || battery === undefined;
  return { ...house, maxSteps: steps ?? (keepSteps ? house.maxSteps : Math.min(ampleSteps(house), MAX_SETTING)) };
}
