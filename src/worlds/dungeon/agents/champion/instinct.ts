import { NOWHERE } from "../../../../core/grid.js";
import type { Door, Expedition } from "./expedition.js";
import type { Guess } from "./guess.js";
import { Suspicion } from "./suspicion.js";
import { T } from "./tune.js";

export interface Venture {
  readonly door: Door;
  readonly shoots: boolean;
}

const MOST_VENTURES = 24;
const HOPELESS = 0.02;

export class Instinct {
  private readonly suspicion: Suspicion;

  constructor(private readonly expedition: Expedition) {
    this.suspicion = new Suspicion(expedition);
  }

  playOut(guess: Guess, first: Venture | undefined): number {
    const { expedition } = this;
    expedition.begin(guess);
    if (!first) expedition.explore();
    for (let count = 0; count < MOST_VENTURES; count++) {
      if (expedition.arrival === "end") return expedition.survival;
      if (expedition.arrival || expedition.doors.length === 0) break;
      const { door, shoots } = count === 0 && first ? first : this.choose();
      if (shoots) expedition.shoot(door);
      else expedition.enter(door);
      if (expedition.survival < HOPELESS) return 0;
      expedition.explore();
    }
    return (expedition.survival * (expedition.quiver + 1)) / (expedition.quiver + 6);
  }

  choose(): Venture {
    const { expedition, suspicion } = this;
    const { doors, quiver, survey, fog, farFog, unseenOtyughs, visited, grid } = expedition;
    suspicion.update();
    const rivals = Math.max(
      1,
      (T.endScale * unseenOtyughs * (farFog + survey.fogCavesBeyond)) / (fog + survey.fogCavesBeyond),
    );
    const base = Math.exp(
      T.base + T.supply * survey.arrowShare - T.crowd * Math.log(rivals) + T.left * Math.log(1 + unseenOtyughs),
    );
    const oddsWith = (arrows: number): number => base * Math.exp(T.perArrow * arrows + (arrows === 0 ? T.empty : 0));
    const kept = oddsWith(quiver);
    const less = oddsWith(quiver - 1);
    const least = oddsWith(quiver - 2);
    const K = Math.exp(T.kill),
      I = Math.exp(T.info);
    let best = -1;
    let door = doors[0];
    let shoots = false;
    for (let index = 0; index < doors.length; index++) {
      const cell = expedition.behind(doors[index]);
      let sides = 0;
      for (let heading = 0; heading < 4; heading++) {
        const beside = grid.neighbour(cell, heading);
        if (beside !== NOWHERE && !visited[beside]) sides++;
      }
      const far = survey.endOdds[cell];
      const gain = visited[cell]
        ? Math.exp(T.back)
        : Math.exp(T.sides * sides + T.far * far + (sides === 0 ? -T.wsides : 0));
      const end = visited[cell] ? 0 : far / rivals;
      const value = (odds: number): number => odds / (1 + odds);
      const pass = (odds: number): number => 0.5 * (end + (1 - end) * value(odds * gain));
      const kill = (odds: number): number => end + (1 - end) * value(odds * gain * K);
      const wounded = expedition.holdsWounded(cell);
      const p = suspicion.of(index);
      const entering = wounded ? pass(kept) : (1 - p) * value(kept * gain);
      const shooting =
        quiver === 0
          ? -1
          : wounded
            ? kill(less)
            : (1 - p) * value(less * gain) +
              p * Math.max(pass(less), quiver > 1 ? kill(least) : 0, (1 - p) * value(less * I));
      if (Math.max(entering, shooting) <= best) continue;
      best = Math.max(entering, shooting);
      door = doors[index];
      shoots = shooting > entering;
    }
    return { door, shoots };
  }
}
