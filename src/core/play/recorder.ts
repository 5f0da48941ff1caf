import type { Spectator } from "../contract/game.js";
import { REPLAY_FORMAT, REPLAY_VERSION, type Replay } from "../contract/replay.js";
import { MAX_REMARK_TEXT, MAX_REPLAY_STEPS } from "../limits.js";

/** Joining actions in batches keeps two bytes a step, where an array would keep eight. */
const BATCH = 4096;
/** What a remark costs beside its text, so that empty remarks cannot pile up either. */
const REMARK_OVERHEAD = 16;

export class Recorder implements Spectator {
  private readonly batches: string[] = [];
  private batch: string[] = [];
  private count = 0;
  private readonly remarks: [number, string][] = [];
  private remarkRoom = MAX_REMARK_TEXT;

  constructor(private readonly agent: string) {}

  follow(action: string): void {
    if (++this.count > MAX_REPLAY_STEPS) return;
    if (this.batch.length === BATCH) {
      this.batches.push(this.batch.join(","));
      this.batch = [];
    }
    this.batch.push(action);
  }

  remark(text: string): void {
    if (this.remarkRoom < 0 || this.count > MAX_REPLAY_STEPS) return;
    this.remarkRoom -= text.length + REMARK_OVERHEAD;
    this.remarks.push([this.count, this.remarkRoom < 0 ? "(The replay holds no more remarks.)" : text]);
  }

  replay({ world, seed, agentSeed, rules = {}, ending, map }: Omit<Replay, Recorded>): Replay {
    const { agent, remarks } = this;
    const standard = Object.keys(rules).length === 0;
    return {
      format: REPLAY_FORMAT,
      version: standard ? 1 : REPLAY_VERSION,
      ...{ world, agent, seed, agentSeed },
      ...(!standard && { rules }),
      ending,
      cut: this.count > MAX_REPLAY_STEPS,
      map,
      actions: [...this.batches, this.batch.join(",")].join(","),
      remarks,
    };
  }
}

type Recorded = "format" | "version" | "agent" | "cut" | "actions" | "remarks";
