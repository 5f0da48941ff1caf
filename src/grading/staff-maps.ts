import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { settingOn } from "../core/text/settings.js";
import { decodeText, linesOf } from "../core/text/text.js";

/**
 * Whether a map touches a point that courses leave open, so that a program may rightly play it or refuse it:
 * a key's letter case, a leading zero, a zero or huge value, a carriage return within a line, or anything not ASCII.
 */
export function touchesOpenPoint(bytes: Uint8Array, keys: readonly string[]): boolean {
  if (getBOMEncoding(bytes)) return true;
  for (const line of linesOf(decodeText(bytes))) {
    if (/[\r\P{ASCII}]/u.test(line)) return true;
    const setting = settingOn(line);
    const key = keys.find((candidate) => candidate.toLowerCase() === setting?.key);
    if (setting && key && (!line.includes(key) || /^(0\d*|\d{10,})$/.test(setting.value))) return true;
  }
  return false;
}

export const STAFF_MAP = "A map from the course's staff.";
export const OPEN_STAFF_MAP = `${STAFF_MAP} It touches an open point, so it may be played or refused.`;
export const PAST_A_LIMIT = "it is past one of the engine's limits, so its result is not known";
