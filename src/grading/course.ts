import type { Rules } from "../core/contract/rules.js";
import type { World } from "../core/contract/world.js";
import type { PluginHost } from "./plugins/host.js";
import type { CaseFault, Verdict } from "./verdict.js";

/**
 * The name of a folder that a case makes. A word of the command, such as Java's `out`, may name a folder of the
 * program's own, which is linked in beside it.
 */
export const caseFolder = (purpose: string): string => `fogwalk-${purpose}`;

/** What a program is given in one run. Paths are relative to the run's fresh folder, with `/` between their parts. */
export interface Fixture {
  /** The files that the folder starts with. */
  readonly files: Readonly<Record<string, string | Uint8Array>>;
  /** The two arguments. One that is absent is left off the command. */
  readonly input?: string;
  readonly output?: string;
  /**
   * For a plug-in program: the folder that gets the program's own plug-ins. The other two arguments are folders
   * too. An empty path is the run's own folder, and is left off the command.
   */
  readonly plugins?: string;
  /** Give the arguments as absolute paths. */
  readonly absolute?: boolean;
  /** Further arguments. */
  readonly flags?: readonly string[];
  /** Give the arguments that fogwalk appends in the opposite order. */
  readonly reversed?: boolean;
}

/** What a program did in one run. */
export interface Execution {
  readonly folder: string;
  /** The arguments as they were given. */
  readonly input?: string;
  readonly output?: string;
  /** The plug-ins that it had to play. */
  readonly host: PluginHost;
  /** The command, with its arguments filled in. */
  readonly words: readonly string[];
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
  /** Each new file's path in the folder, with the start of its text. */
  readonly created: ReadonlyMap<string, string>;
  /** Each file of the fixture that it changed or removed, with the start of what is left. */
  readonly changed: ReadonlyMap<string, string>;
  /** Its exit status, where it ended by itself. It is shown, and never judged. */
  readonly status?: number;
  /** What went wrong, where it did not start or did not end by itself. */
  readonly abnormalEnd?: CaseFault;
  /** It wrote more than any output may hold, so a disk that is full is its own doing. */
  readonly floods?: boolean;
}

/** A program's run on `Course.control`, and what was made of it. */
export type Control = Execution & Verdict;

export interface Case extends Fixture {
  readonly name: string;
  /** The rule that it tests, in a sentence. */
  readonly about: string;
  /** Any honest player gets somewhere here, a random one too, so a fruitless game is a fault. */
  readonly easy?: boolean;
  /** The map, where the program's score on it is set beside the champion's. */
  readonly measured?: unknown;
  /** Is called while the run's folder stands. Only the control itself is judged without a control. */
  judge(execution: Execution, control?: Control): Verdict | Promise<Verdict>;
}

export interface Group<Test = Case> {
  readonly name: string;
  /** What it is worth unless staff say otherwise. By default a point for each case. */
  readonly points?: number;
  readonly cases: readonly Test[];
}

export interface CourseOptions {
  /** One of the world's formats. */
  readonly format: string;
  /** The form of output file that is asked for, where the format has several. */
  readonly report?: string;
  /** Those that are not standard. */
  readonly rules?: Rules;
  /** The program plays a folder of plug-ins on a folder of maps, and not one map. */
  readonly pluginProgram?: boolean;
}

/** How one world's whole program is graded. */
export interface Course {
  readonly world: World;
  /** The arguments that the rules require, in groups of words with one placeholder each. */
  readonly arguments: readonly (readonly string[])[];
  /** What the world's score counts, for a table's heading. */
  readonly measure: string;
  readonly groups: readonly Group[];
  /** A valid map whose right answer no case shares. It shows whether a program reads its input, and plays at all. */
  readonly control: Case;
  /** The case for a map that staff bring, or why it cannot be one. */
  caseOf(name: string, bytes: Uint8Array): Case | string;
}
