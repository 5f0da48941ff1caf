import { readdirSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { World } from "../core/contract/world.js";
import { MAX_MAP_BYTES } from "../core/limits.js";
import { settingOn } from "../core/text/settings.js";
import { decodeText, linesOf, listed, quoted, visible } from "../core/text/text.js";
import { isFile } from "../system/files.js";
import { FileTooLarge, readStart } from "../system/read.js";
import type { Sandbox } from "../system/sandbox/mounts.js";
import { shownFolderOf } from "../system/sandbox/shown.js";
import { attempt, UserError } from "../system/user-error.js";
import type { Case, Group } from "./course.js";

/** What staff choose. */
export interface Policy {
  /** Folders of their own maps, each a group of its folder's name. */
  readonly maps?: readonly string[];
  /** Groups with their points. The others are worth one point a case. */
  readonly points?: readonly (readonly [string, number])[];
  readonly skip?: readonly string[];
  readonly hide?: readonly string[];
  /** Show what the hidden groups hold after all, for staff's own eyes. */
  readonly reveal?: boolean;
  /** Groups, or cases as `group/case`. Without any, all run. */
  readonly only?: readonly string[];
}

/** A case with its place in the grade. */
export interface PlannedCase<Test = Case> {
  /** `group/case`. */
  readonly id: string;
  readonly group: string;
  readonly test: Test;
  readonly outOf: number;
  readonly hidden: boolean;
  /** Nothing of it may be shown but its points. */
  readonly secret: boolean;
  /** The staff's folder that it came from. */
  readonly folder?: string;
}

interface Named {
  readonly name: string;
  readonly about: string;
}

/** The cases that there are to choose from. */
interface Offer<Test> {
  readonly world: World;
  readonly groups: readonly Group<Test>[];
  /** The case for a map that staff bring, or why it cannot be one. */
  caseOf(name: string, bytes: Uint8Array): Test | string;
  /** Makes one case of all in a folder, where they are judged together. */
  joined?(cases: readonly Test[]): Test;
}

export interface Plan<Test = Case> {
  readonly cases: readonly PlannedCase<Test>[];
  /** The folders of hidden groups and the maps in them, switched on or not. */
  readonly hiddenPaths: readonly string[];
}

export function plan<Test extends Named>(offer: Offer<Test>, policy: Policy, warn: (text: string) => void): Plan<Test> {
  const { maps = [], points = [], skip = [], hide = [], only = [] } = policy;
  const isSecret = (group: string): boolean => hide.includes(group) && !policy.reveal;
  const groups: (Group<Test> & Pick<PlannedCase, "folder">)[] = [...offer.groups];
  const hiddenPaths: string[] = [];
  for (const folder of maps) {
    const name = basename(resolve(folder));
    if (groups.some((group) => group.name === name)) {
      throw new UserError(`There is a group ${quoted(name)} already. Give the folder ${folder} another name.`);
    }
    const leftOut = (file: string, why: string): void =>
      warn(
        isSecret(name) ? `A map in ${folder} is left out. Add --reveal to see why.` : `${file} is left out: ${why}.`,
      );
    const cases = casesIn(folder, offer, leftOut);
    groups.push({ name, folder, points: cases.length, cases: offer.joined ? [offer.joined(cases)] : cases });
    if (hide.includes(name)) hiddenPaths.push(folder, ...cases.map((test) => join(folder, test.name)));
  }
  const names = groups.map(({ name }) => name);
  const unknown = [...points.map(([name]) => name), ...skip, ...hide].find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UserError(`There is no group ${quoted(unknown)}. The groups are ${listed(names)}.`);

  const pointsOf = new Map(points);
  const all = groups.flatMap(({ name: group, cases, folder, points = cases.length }) => {
    const outOf = (pointsOf.get(group) ?? points) / cases.length;
    const shared = { group, folder, outOf, hidden: hide.includes(group), secret: isSecret(group) };
    return cases.map((test, index) => ({ ...shared, test, id: `${group}/${shared.secret ? index + 1 : test.name}` }));
  });
  const selects = (wanted: string, { id, group }: PlannedCase<Test>): boolean => wanted === id || wanted === group;
  const stray = only.find((wanted) => !all.some((planned) => selects(wanted, planned)));
  if (stray !== undefined) throw new UserError(`There is no group or case ${quoted(stray)}. See them all with --list.`);
  const chosen = all.filter(
    (planned) =>
      !skip.includes(planned.group) && (only.length === 0 || only.some((wanted) => selects(wanted, planned))),
  );
  if (chosen.length === 0) throw new UserError("Every case is switched off, so there is nothing to grade.");
  return { cases: chosen, hiddenPaths };
}

/** Throws a `UserError` where the sandbox shows a folder that holds hidden maps. Covering them would leave their copies. */
export function checkHidden({ hiddenPaths }: Pick<Plan, "hiddenPaths">, sandbox: Sandbox): void {
  for (const path of hiddenPaths) {
    const shown = shownFolderOf(sandbox, path);
    if (shown === undefined) continue;
    throw new UserError(
      `${visible(path)} is to be hidden, but lies in ${visible(shown)}, which the student's code may read. ` +
        "It could find a copy there, as in .git or an archive. Move the hidden maps out of that folder.",
    );
  }
}

/** A line for each case, with the rule that it tests. */
export function describePlan(cases: readonly PlannedCase<Named>[]): string {
  const width = Math.max(...cases.map(({ id }) => id.length));
  return cases.map(({ id, secret, test }) => visible(secret ? id : `${id.padEnd(width)}  ${test.about}`)).join("\n");
}

/** A bad map makes a case too, so a file is taken for its extension as well as for its keys. */
function casesIn<Test>(
  folder: string,
  { world, caseOf }: Offer<Test>,
  leftOut: (file: string, why: string) => void,
): Test[] {
  const extensions = [".txt", ...Object.values(world.formats)];
  const names = attempt(`read the folder ${folder}`, () => readdirSync(folder)).filter((name) => !name.startsWith("."));
  const cases = names.sort().flatMap((name) => {
    const file = join(folder, name);
    if (!isFile(file)) return [];
    const bytes = readStart(file, MAX_MAP_BYTES + 1);
    if (bytes.length > MAX_MAP_BYTES) throw new FileTooLarge(file, MAX_MAP_BYTES);
    if (!extensions.includes(extname(name).toLowerCase()) && !world.recognises(decodeText(bytes))) return [];
    const made = caseOf(name, bytes);
    if (typeof made !== "string") return [made];
    leftOut(visible(file), made);
    return [];
  });
  if (cases.length === 0) throw new UserError(`${folder} holds no map to grade on in the ${world.name}.`);
  return cases;
}

/**
 * Whether a map has something on which courses differ, so that a program may rightly play it or refuse it:
 * a key's letter case, a leading zero, a zero or huge value, a carriage return within a line, or anything not ASCII.
 */
export function isDisputed(bytes: Uint8Array, keys: readonly string[]): boolean {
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
export const DISPUTED_MAP = `${STAFF_MAP} Courses differ on whether it is valid, so it may be played or refused.`;
export const PAST_A_LIMIT = "it is past one of the engine's limits, so its result is not known";
