import type { Agent } from "../contract/agent.js";
import type { AgentFactoryOf, World, WorldTypes } from "../contract/world.js";
import { messageOf, quoted } from "../text/text.js";
import { PROTOCOL_VERSION, ProtocolError, parseFields, parseLine, parseRules, START_FIELDS } from "./protocol.js";

/** The agent's end of the protocol, for any number of games in a row. */
export class AgentServer<T extends WorldTypes = WorldTypes> {
  private agent: Agent<T["observation"], T["action"]> | undefined;

  constructor(
    private readonly world: Pick<World<T>, "name" | "spaces" | "rules">,
    private readonly makeAgent: AgentFactoryOf<T>,
  ) {}

  /** What to write back for one line of the referee's: whole lines, or nothing. Throws a `ProtocolError`. */
  answer(text: string): string {
    const { name, spaces, rules } = this.world;
    const line = parseLine(text);
    switch (line.word) {
      case "see": {
        if (!this.agent) throw new ProtocolError('"see" came before "start".');
        let remarks = "";
        const action = this.agent.act(parseFields(spaces.observation, line), (remark) => {
          for (const part of String(remark).split("\n")) remarks += `# ${part}\n`;
        });
        return `${remarks}${action}\n`;
      }
      case "start": {
        const world = line.values.get("world") ?? "";
        if (world !== name) throw new ProtocolError(`This agent plays ${name}, not ${quoted(world)}.`);
        const { protocol, seed } = parseFields<{ protocol: number; seed: number }>(START_FIELDS, line);
        if (protocol !== PROTOCOL_VERSION) throw new ProtocolError(`Only protocol ${PROTOCOL_VERSION} is spoken.`);
        this.agent = this.makeAgent(
          Object.assign(parseFields<object>(spaces.briefing, line), parseRules(rules, line)),
          seed,
        );
        return "";
      }
      case "end":
        this.agent = undefined;
        return "";
      case "":
        return "";
      default:
        throw new ProtocolError(`Expected start, see or end, but found ${quoted(line.word)}.`);
    }
  }
}

/**
 * Built-in agents rely on the rules, but may be served to a referee with faults of its own, such as one that
 * reports a bookmark never placed. What they then throw is the referee's error.
 */
export function blamingReferee<T extends WorldTypes>(makeAgent: AgentFactoryOf<T>): AgentFactoryOf<T> {
  const guarded = <Value>(action: () => Value): Value => {
    try {
      return action();
    } catch (error) {
      throw new ProtocolError(`The agent can fit no game to what it has been told (${messageOf(error)}).`);
    }
  };
  return (briefing, seed) => {
    const agent = guarded(() => makeAgent(briefing, seed));
    return { act: (observation, remark) => guarded(() => agent.act(observation, remark)) };
  };
}
