import { gamesOf, pairingOf } from "../../core/results/match.js";
import type { Results } from "./results.js";

/** Places in the lineup, and the numbers of failed games. All are empty where nothing is found. */
export interface Found {
  readonly agents: readonly number[];
  readonly maps: readonly number[];
  readonly failures: readonly number[];
}

const collator = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });
const PLAIN_SPELLINGS = ["", ..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];
const spellings = new Map<string, string>();

/** A collator compares only whole texts. So it is asked once for each character what that is when typed plainly. */
function plainly(character: string): string {
  const plain =
    spellings.get(character) ??
    PLAIN_SPELLINGS.find((spelling) => collator.compare(character.toUpperCase(), spelling) === 0) ??
    character.toLowerCase();
  spellings.set(character, plain);
  return plain;
}

/** Without case, accents, spaces or punctuation. */
const folded = (text: string): string => text.normalize("NFKD").replace(/[^a-z\d]/gu, plainly);

/** A name narrows only the side that it is found on. Text that is in no name is looked for in how games ended. */
export function search(results: Results, agents: readonly number[], maps: readonly number[], query: string): Found {
  const { report } = results;
  const wanted = folded(query.trim());
  const fits = (text: string): boolean => folded(text).includes(wanted);
  const failuresOf = (some: readonly number[], on: readonly number[]): number[] => {
    const [byThem, onThem] = [new Set(some), new Set(on)];
    return results.failedGames.filter((game) => {
      const { agent, map } = pairingOf(report, game);
      return byThem.has(agent) && onThem.has(map);
    });
  };
  const namedAgents = agents.filter((agent) => fits(report.agents[agent].label));
  const namedMaps = maps.filter((map) => fits(report.maps[map].name));
  if (namedAgents.length + namedMaps.length > 0) {
    const found = {
      agents: namedAgents.length > 0 ? namedAgents : agents,
      maps: namedMaps.length > 0 ? namedMaps : maps,
    };
    return { ...found, failures: failuresOf(found.agents, found.maps) };
  }
  const [outcomes, failures] = [report.outcomes.map(fits), report.failures.map((failure) => failure.some(fits))];
  function endedSo(game: number): boolean {
    const [, , outcome = -1, failure = -1] = report.results[game] ?? [];
    return outcomes[outcome] || failures[failure];
  }
  const hasOne = (agent: number, map: number): boolean => gamesOf(report, agent, map).some(endedSo);
  return {
    agents: agents.filter((agent) => maps.some((map) => hasOne(agent, map))),
    maps: maps.filter((map) => agents.some((agent) => hasOne(agent, map))),
    failures: failuresOf(agents, maps).filter(endedSo),
  };
}
