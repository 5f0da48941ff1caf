import { pairingOf } from "../../core/results/match.js";
import type { Results } from "./results.js";

/** Places in the lineup, and the numbers of failed games. All are empty where nothing is found. */
export interface Found {
  readonly agents: readonly number[];
  readonly maps: readonly number[];
  readonly failures: readonly number[];
}

/** Without case or accents, however those are encoded. */
const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A name narrows only the side that it is found on. Text that is in no name is looked for in the failures. */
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
  const fitting = report.failures.map((failure) => failure.some(fits));
  const failures = failuresOf(agents, maps).filter((game) => fitting[report.results[game]?.[3] ?? -1]);
  const pairings = failures.map((game) => pairingOf(report, game));
  const [failed, failedOn] = [new Set(pairings.map(({ agent }) => agent)), new Set(pairings.map(({ map }) => map))];
  return {
    agents: agents.filter((agent) => failed.has(agent)),
    maps: maps.filter((map) => failedOn.has(map)),
    failures,
  };
}
