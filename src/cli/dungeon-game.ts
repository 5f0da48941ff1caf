import { randomInt } from "node:crypto";
import { once } from "node:events";
import { styleText } from "node:util";
import { printRules } from "../core/contract/rules.js";
import type { RenderOptions } from "../core/play/render-text.js";
import { quoted } from "../core/text/text.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { DungeonController } from "../worlds/dungeon/controller.js";
import { AGENT_SEED, type Dungeon, type DungeonSettings } from "../worlds/dungeon/dungeon.js";
import { playExamples } from "../worlds/dungeon/examples.js";
import { readDungeon } from "../worlds/dungeon/format.js";
import { dungeon } from "../worlds/dungeon/index.js";
import { PLACE_WIDTH } from "../worlds/dungeon/instructions.js";
import { describeEnding, Narrator } from "../worlds/dungeon/narration.js";
import type { DungeonTypes } from "../worlds/dungeon/world.js";
import { type AgentRunner, runnerFor } from "./agent-runner.js";
import { rulesFor } from "./rule-options.js";
import { type GameOptions, playSingleGame, readMapFile } from "./single-game.js";
import { say } from "./terminal.js";

export interface DungeonOptions extends GameOptions {
  readonly demo: boolean;
}

export async function playDungeon(words: string[], options: DungeonOptions): Promise<void> {
  const seed = options.seed ?? randomInt(1e9);
  const map = await dungeonFor(words, seed);
  if (!map) return;
  const player = options.agent === undefined ? person(options) : narrated(await runnerFor(dungeon, options, words));
  const afterExamples: AgentRunner<DungeonTypes> = {
    ...player,
    play(referee) {
      if (options.demo) playExamples(say);
      return player.play(referee);
    },
  };
  await playSingleGame(dungeon, map, afterExamples, { agentSeed: AGENT_SEED, ...options, seed });
  const rules = printRules(rulesFor(dungeon, options)).map((rule) => ` --rule ${rule}`);
  say(`To play this dungeon again: --seed ${seed}${rules.join("")}`);
}

async function dungeonFor(words: string[], seed: number): Promise<Dungeon | undefined> {
  if (words.length === 1 && !/^\d+$/.test(words[0])) return readMapFile(words[0], readDungeon);
  return withUserSettings(() => dungeon.build(settingsFrom(words), seed));
}

function settingsFrom(words: string[]): DungeonSettings {
  if (words.length !== 6) {
    throw new UserError(
      `Give a .dungeon file, or six settings (you gave ${words.length}): rows, cols, interconnectivity, percent, ` +
        "wrap and otyughs.\nFor example: fogwalk dungeon 4 6 6 30 true 5",
    );
  }
  const number = (index: number, name: string): number => {
    if (/^\d+$/.test(words[index])) return Number(words[index]);
    throw new UserError(`The ${name} must be a whole number from 0, not ${quoted(words[index])}.`);
  };
  const wrap = words[4].toLowerCase();
  if (wrap !== "true" && wrap !== "false")
    throw new UserError(`The wrap must be true or false, not ${quoted(words[4])}.`);
  return {
    rows: number(0, "number of rows"),
    cols: number(1, "number of columns"),
    interconnectivity: number(2, "interconnectivity"),
    percent: number(3, "percent"),
    wrap: wrap === "true",
    otyughs: number(5, "number of Otyughs"),
  };
}

function narrated(agent: AgentRunner<DungeonTypes>): AgentRunner<DungeonTypes> {
  return {
    ...agent,
    async play(referee) {
      say(`The agent ${agent.label} plays.`);
      referee.addSpectator(new Narrator(referee.game, say));
      await agent.play(referee);
      say(describeEnding(referee.game));
    },
  };
}

function person({ replay }: DungeonOptions): AgentRunner<DungeonTypes> {
  const { stdin, stdout } = process;
  return {
    label: "you",
    play: (referee) =>
      new DungeonController(referee.game, stdin, stdout)
        .configure({
          terminal: stdin.isTTY && stdout.isTTY ? terminalView : undefined,
          referee: replay === undefined ? undefined : referee,
          drained: () => (stdout.writableNeedDrain ? once(stdout, "drain") : undefined),
        })
        .run(),
  };
}

/** The lines of a turn that are not the map. */
const PROSE_LINES = 12;

function terminalView(): RenderOptions {
  const { rows, columns } = process.stdout;
  return {
    rows: Math.max(3, ((rows || 24) - PROSE_LINES) >> 1),
    cols: Math.floor((columns || 80) / PLACE_WIDTH),
    paint: (text, style) => styleText([...style], text),
  };
}
