// The limits of the engine. docs/limits.md states them for users.

export const MAX_CELLS = 25_000_000;
/** For a setting in a map's file. Small enough that scores stay exact. */
export const MAX_SETTING = 1e14;
export const MAX_MAP_BYTES = 64 * 2 ** 20;
/** An output file is read in pieces, so this bounds only the time. It is 89 million maze steps with CRLF line ends. */
export const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
/** How many problems `parse` lists before it stops reading. */
export const MAX_PROBLEMS = 1000;
export const MAX_REPLAY_STEPS = 10_000_000;
export const MAX_REPLAY_BYTES = 128 * 2 ** 20;
/** The characters of all the remarks in one replay. */
export const MAX_REMARK_TEXT = 4_000_000;
/** The characters of an agent's standard error that one replay keeps. */
export const MAX_LOG_TEXT = 1_000_000;
/** The characters in one line of the protocol. */
export const MAX_LINE = 65_536;
export const MAX_MATCH_GAMES = 2_000_000;
/** How much of an agent's folders a match checks for changes. */
export const MAX_AGENT_FILES = 20_000;
export const MAX_AGENT_BYTES = 2 ** 30;
export const MAX_GENERATED_MAPS = 100_000;
export const MAX_JOBS = 1024;
