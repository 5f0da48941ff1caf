// How often `fogwalk compare` calls two equal agents different. The draws are seeded, so every machine prints the same.
import { SCORES, shareCalledDifferent } from "./equal-agents.js";
import { figure } from "./measure.js";

const TRIALS = 4000;
/** 5%, and the two and a half standard errors that chance may add in so many trials. */
const AT_MOST = 5.9;

for (const spread of Object.keys(SCORES)) {
  for (const maps of [6, 10, 30]) {
    const percent = 100 * shareCalledDifferent(TRIALS, maps, spread);
    figure(`Scores ${spread}, ${maps} maps: % called different`, percent, { atMost: AT_MOST });
  }
}
