import { Game, notAnAction } from "../../src/core/contract/game.js";
import { checkedSize, oneOf } from "../../src/core/contract/generate-options.js";
import { Scene } from "../../src/core/contract/scene.js";
import { ActionSpace, BOOLEAN } from "../../src/core/contract/spaces.js";
import { Grid } from "../../src/core/grid/grid.js";
import { Random } from "../../src/core/grid/random.js";
import { linesOf } from "../../src/core/text/text.js";

// A fourth world that the product has never heard of: find the door in a corridor, such as "..@...D".

const MOVES = { left: -1, right: 1 };

class CorridorGame extends Game {
  constructor(map) {
    super("lost");
    this.map = map;
    this.cell = map.start;
  }

  observe() {
    return { atEnd: this.cell === 0 || this.cell === this.map.length - 1 };
  }

  computeScore() {
    return this.outcome === undefined || this.won ? this.steps : 10 * this.map.length;
  }

  get won() {
    return this.outcome === "out";
  }

  clone() {
    return this.copyWith({});
  }

  apply(action) {
    if (!Object.hasOwn(MOVES, action)) throw notAnAction(action);
    this.cell = Math.max(0, Math.min(this.map.length - 1, this.cell + MOVES[action]));
    this.steps++;
    if (this.cell === this.map.door) this.outcome = "out";
    else if (this.steps === 3 * this.map.length) this.outcome = "lost";
  }
}

class CorridorScene extends Scene {
  constructor(game) {
    super(new Grid(1, game.map.length, false));
    this.game = game;
    this.update();
  }

  get actor() {
    return this.game.cell;
  }

  terrainAt() {
    return "floor";
  }

  propsAt(cell) {
    return cell === this.game.map.door ? [{ kind: "exit" }] : [];
  }

  gauges() {
    return [];
  }

  update() {
    this.sense(this.game.cell);
  }
}

export const corridor = {
  name: "corridor",
  formats: { corridor: ".corridor" },
  families: ["straight"],
  ranksByWins: false,
  agents: {
    sweeper() {
      let way = "right";
      let first = true;
      return {
        act({ atEnd }) {
          if (atEnd && !first) way = way === "right" ? "left" : "right";
          first = false;
          return way;
        },
      };
    },
    random(_briefing, seed) {
      const rng = Random.from(seed);
      return { act: () => rng.pick(Object.keys(MOVES)) };
    },
  },
  rules: {},
  spaces: { briefing: {}, observation: { atEnd: BOOLEAN }, actions: new ActionSpace(...Object.keys(MOVES)) },
  recognises: (text) => /^[.@D]+\s*$/.test(text),
  parse(text) {
    const line = linesOf(text).next().value ?? "";
    if (!/^\.*(@\.*D|D\.*@)\.*$/.test(line)) return { ok: false, problems: [{ message: "Not a corridor.", line: 1 }] };
    return { ok: true, map: { length: line.length, start: line.indexOf("@"), door: line.indexOf("D") }, warnings: [] };
  },
  print: ({ length, start, door }) =>
    `${Array.from({ length }, (_, cell) => (cell === start ? "@" : cell === door ? "D" : ".")).join("")}\n`,
  generate({ seed, family = "straight", size = 12 }) {
    oneOf("family", family, ["straight"]);
    const [start, door] = Random.from(seed).shuffle([...Array(checkedSize(size, 2)).keys()]);
    return { length: size, start, door };
  },
  brief: () => ({}),
  start: (map) => new CorridorGame(map),
  explain: (game) => (game.won ? "The walker found the door." : "The walker is still inside."),
  watch: (game) => new CorridorScene(game),
};
