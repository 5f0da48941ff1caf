import type { World } from "../../core/contract/world.js";
import { collect } from "../../core/text/problem.js";
import { baseline } from "./agents/baseline.js";
import { champion } from "./agents/champion/index.js";
import { random } from "./agents/random.js";
import { auditMission } from "./audit.js";
import { explainMission } from "./explain.js";
import { looksLikeHouse, printHouse, readHouse } from "./format.js";
import { VacuumGame } from "./game.js";
import { FAMILIES, generateHouse } from "./generator.js";
import { ACTIONS, type House, type VacuumAction, type VacuumBriefing, type VacuumObservation } from "./house.js";
import { reportMission } from "./report.js";
import { VacuumScene } from "./scene.js";

export interface VacuumTypes {
  map: House;
  briefing: VacuumBriefing;
  observation: VacuumObservation;
  action: VacuumAction;
  game: VacuumGame;
}

/** A house cleaned by a robot on a battery. */
export const vacuum: World<VacuumTypes> = {
  name: "vacuum",
  formats: { house: ".house", plain: ".txt" },
  families: FAMILIES,
  agents: { champion, baseline, random },
  ranksByWins: false,
  vocabulary: {
    briefing: { maxSteps: "number", maxBattery: "number" },
    observation: { walls: "sides", dirt: "number", battery: "number" },
    replies: "N, E, S, W, s (stay) and F (finish)",
    isAction: (text) => ACTIONS.includes(text as VacuumAction),
  },
  recognises: looksLikeHouse,
  parse: (text) => collect(readHouse(text)),
  print: printHouse,
  generate: generateHouse,
  brief: ({ maxSteps, maxBattery }) => ({ maxSteps, maxBattery }),
  start: (map) => new VacuumGame(map),
  explain: explainMission,
  watch: (game) => new VacuumScene(game),
  report: reportMission,
  audit: (map, output, options) => auditMission(vacuum, map, output, options),
};
