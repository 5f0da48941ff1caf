import { useMemo, useReducer } from "preact/hooks";
import { printRules, type Rules } from "../../core/contract/rules.js";
import { deriveSeed } from "../../core/grid/random.js";
import { keepInAddress, readAddress, switchMode } from "../ui/address.js";
import { inTab } from "../ui/kept.js";
import type { Setup } from "./champion.js";
import { type Progress, Session } from "./session.js";

/** The key of the game on a user's map. Each drop of the map has a game of its own. */
export const keyOfOwn = (text: string, rules: Rules | undefined): string =>
  ["progress:own", deriveSeed(0, text), readAddress().get("dropped"), ...printRules(rules)].join(" ");

/** Goes to the game on a user's map: the one under way, or else a new one. */
export function goToOwn(mode: "play" | "try", text: string, rules: Rules | undefined): void {
  const key = keyOfOwn(text, rules);
  if (inTab.get<Progress>(key)?.over) inTab.delete(key);
  switchMode(mode);
}

/** A game that outlives a reload, under this key, and what throws its progress away. */
export function useSession(key: string, setup: Setup | undefined): [Session | undefined, () => void] {
  const [attempt, restart] = useReducer((count: number, _: undefined) => count + 1, 0);
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const session = useMemo(() => setup && new Session(setup, inTab.get<Progress>(key)), [setup, attempt]);
  if (session)
    session.onChange = () => {
      inTab.set(key, session.progress);
      redraw(undefined);
    };
  function reset(): void {
    inTab.delete(key);
    keepInAddress("step", undefined);
    restart(undefined);
  }
  return [session, reset];
}
