import { useState } from "preact/hooks";
import { useWindowEvent } from "./hooks.js";

// Which screen is shown, and at which step, is kept after the # of the page's address, as `key=value` pairs.

export const readAddress = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

export const linkTo = (values: Record<string, string>): string => `#${new URLSearchParams(values)}`;

/** Changes or removes one value, and adds nothing to the browser's history. */
export function keepInAddress(key: string, value: string | undefined): void {
  const address = readAddress();
  if (value === undefined) address.delete(key);
  else address.set(key, value);
  history.replaceState(null, "", `#${address}`);
}

/** The address, as of the last link followed. */
export function useAddress(): URLSearchParams {
  const [address, setAddress] = useState(readAddress);
  useWindowEvent("hashchange", () => setAddress(readAddress()));
  return address;
}

/** Goes to another screen of the same map. */
export function switchMode(mode: string): void {
  const address = readAddress();
  address.delete("step");
  address.set("mode", mode);
  location.assign(`#${address}`);
}
