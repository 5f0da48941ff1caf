import { useMemo, useReducer } from "preact/hooks";
import { keepInAddress } from "../ui/address.js";
import { keep, recall } from "../ui/kept.js";
import type { Setup } from "./champion.js";
import { type Progress, Session } from "./session.js";

/** A game that outlives a reload, under this key, and what throws its progress away. */
export function useSession(key: string, setup: Setup | undefined): [Session | undefined, () => void] {
  const [attempt, restart] = useReducer((count: number, _: undefined) => count + 1, 0);
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const session = useMemo(() => setup && new Session(setup, recall<Progress>(key)), [setup, attempt]);
  if (session)
    session.onChange = () => {
      keep(key, session.progress);
      redraw(undefined);
    };
  function reset(): void {
    keep(key, undefined);
    keepInAddress("step", undefined);
    restart(undefined);
  }
  return [session, reset];
}
