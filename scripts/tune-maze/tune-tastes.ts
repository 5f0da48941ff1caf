import { tour } from "../../bench/maze-tour.js";
import type { Random } from "../../src/core/grid/random.js";
import { Champion } from "../../src/worlds/maze/agents/champion/index.js";
import { TASTES_BY_STYLE, type TasteTable } from "../../src/worlds/maze/agents/champion/tastes.js";
import { WallModel } from "../../src/worlds/maze/agents/champion/wall-model.js";
import type { Maze } from "../../src/worlds/maze/maze.js";
import { anyLesson } from "./lessons.js";

const MAZES_A_ROUND = 500;
const NUDGE = 0.2;
/** How far a taste moves in the first round. It falls to nothing by the last. */
const STRIDE = 0.07;
/** One game's luck counts for no more than this, as a difference of logs. */
const MOST_GAIN = 0.5;

const NAMES = Object.keys(TASTES_BY_STYLE);

/** Adds up the belief in each style over a game: how far that style's tastes steered it. */
class WatchedModel extends WallModel {
  readonly sway = this.belief.map(() => 0);
  private learnt = 0;

  override learn(...finding: Parameters<WallModel["learn"]>): number {
    this.learnt++;
    // An early choice delays more cells than a late one.
    const share = 2 / (this.learnt + 1) / Math.sqrt(Math.min(this.learnt, 4));
    for (let style = 0; style < this.sway.length; style++)
      this.sway[style] += share * (this.belief[style] - this.sway[style]);
    return super.learn(...finding);
  }
}

function trial(map: Maze, rows: number[][], nudges: number[], sign: number): { cost: number; sway: Float64Array } {
  const nudged = rows.map((row, taste) => [NAMES[taste], row.map((value) => value + sign * nudges[taste])]);
  const model = new WatchedModel();
  const { mean } = tour(map, () => new Champion(model, Object.fromEntries(nudged) as TasteTable));
  return { cost: Math.log(mean), sway: model.sway };
}

/**
 * A new table of tastes, by an evolution strategy. Each maze is played twice, with all tastes nudged at random one
 * way and then the opposite way. The styles that steered those games move towards the better of the two.
 */
export function tuneTastes(rounds: number, random: Random): number[][] {
  const rows = Object.values(TASTES_BY_STYLE).map((row) => [...row]);
  for (let round = 0; round < rounds; round++) {
    const pulls = rows.map((row) => row.map(() => 0));
    const noise = rows[0].map(() => Number.EPSILON);
    for (let played = 0; played < MAZES_A_ROUND; played++) {
      const map = anyLesson(random).make(random);
      const nudges = rows.map(() => random.pick([-NUDGE, NUDGE]));
      const [forth, back] = [1, -1].map((sign) => trial(map, rows, nudges, sign));
      const gain = Math.max(-MOST_GAIN, Math.min(MOST_GAIN, back.cost - forth.cost));
      for (const style of noise.keys()) {
        const credit = gain * (forth.sway[style] + back.sway[style]);
        noise[style] += credit ** 2;
        for (const taste of rows.keys()) pulls[taste][style] += credit * Math.sign(nudges[taste]);
      }
    }
    const stride = STRIDE * (1 - round / rounds);
    for (const [taste, row] of rows.entries()) {
      for (const style of row.keys()) row[style] += (stride * pulls[taste][style]) / Math.sqrt(noise[style]);
    }
  }
  return rows;
}
