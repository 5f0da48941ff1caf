import { existsSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { setImmediate } from "node:timers/promises";
import type { WorldTypes } from "../../core/contract/world.js";
import { builtInAgent } from "../../core/contract/world.js";
import { endLine, seeLine, startLine } from "../../core/play/protocol.js";
import type { Referee } from "../../core/play/referee.js";
import { withTemporaryFolder } from "../../system/leftovers.js";
import { checkMachine } from "../../system/machine.js";
import { type Exit, Supervised, type SuperviseOptions } from "../../system/supervisor.js";
import { CannotStart, MachineError } from "../../system/user-error.js";
import { playBuiltIn } from "./built-in.js";
import { CACHE_CURE, isIntact } from "./cache.js";
import { Channel } from "./channel.js";
import { type AgentCommand, commandOf, environmentOf } from "./command.js";
import type { Entrant } from "./entrant.js";
import { cannotStart, FLOODED, LEFT_CHILDREN, type Turn, withEvidence } from "./failures.js";
import type { Limits } from "./limits.js";
import type { LogListener } from "./log.js";

/** How many seconds an agent's children have to notice that it has gone, as those of Python's multiprocessing do. */
const LINGER = 1;
const NO_TIME_LIMITS = { startup: Infinity, step: Infinity, game: Infinity };

export interface Debugging {
  readonly log?: LogListener;
  /** Lifts the time limits, and lets a debugger have the terminal. */
  readonly debug?: boolean;
}

export const playEntrant = <T extends WorldTypes>(
  entrant: Entrant,
  referee: Referee<T>,
  limits: Limits,
  debugging?: Debugging,
): Promise<void> => playSeries(entrant, [referee], limits, debugging);

/**
 * Plays games of one world in one process, until the agent fails one. Whatever it does, it costs only that game, and
 * none of its processes is left. Throws a `MachineError` where a game's end would not be the agent's doing.
 */
export async function playSeries<T extends WorldTypes>(
  entrant: Entrant,
  all: readonly Referee<T>[],
  limits: Limits,
  { log, debug = false }: Debugging = {},
): Promise<void> {
  const referees = all.filter(({ over }) => !over);
  if (referees.length === 0) return;
  const [{ world, game, agentSeed }] = referees;
  if (entrant.kind === "broken") return game.fail(entrant.failure);
  const makeAgent = entrant.kind === "built-in" && builtInAgent(world, entrant.name);
  if (makeAgent) {
    for (const referee of referees) await playBuiltIn(makeAgent, referee);
    return;
  }
  const command = commandOf(entrant, world, debug);
  if (!command)
    return game.fail({ kind: "cannot-start", message: `This ${entrant.kind} agent does not play ${world.name}.` });

  const ours = [command.built ?? [], command.installed ?? []].flat();
  const sandbox = entrant.sandbox && { ...entrant.sandbox, read: [...(entrant.sandbox.read ?? []), ...ours] };
  const env = environmentOf(agentSeed, debug);
  // A debugger's own memory is not the agent's.
  const options = { env, sandbox, terminal: debug, memory: debug ? undefined : limits.memory, linger: LINGER };
  const playIn = (cwd?: string): Promise<void> =>
    playProcess(command, { ...options, cwd }, referees, debug ? { ...limits, ...NO_TIME_LIMITS } : limits, log);
  // A plug-in may write a log where it runs.
  await (entrant.kind !== "plug-in" ? playIn() : sandbox ? playIn("/tmp") : withTemporaryFolder(playIn));
  const failure = referees.find((each) => each.game.failure)?.game.failure;
  if (failure) checkOurSide(command, failure.kind);
}

/** Throws a `MachineError` if the failure may be the machine's, or that of a file of ours. */
function checkOurSide({ built, installed }: AgentCommand, kind: string): void {
  if (built && !isIntact(built)) throw new MachineError(`The cache's ${built} is missing or damaged.`, CACHE_CURE);
  const missing = installed?.find((path) => !existsSync(path));
  if (missing) throw new MachineError(`${missing} is missing.`, "Install fogwalk again.");
  if (["crashed", "exited", "cannot-start", "timeout"].includes(kind)) checkMachine(".");
}

async function playProcess<T extends WorldTypes>(
  { words, hosted, built }: AgentCommand,
  options: SuperviseOptions,
  referees: readonly Referee<T>[],
  limits: Limits,
  log: LogListener | undefined,
): Promise<void> {
  let [{ world, game }] = referees;
  let agent: Supervised;
  try {
    agent = await Supervised.start(words, options);
  } catch (error) {
    if (!(error instanceof CannotStart)) throw error;
    if (built) throw new MachineError(`Cannot start ${words[0]}: ${error.message}.`, CACHE_CURE);
    return game.fail(cannotStart(words[0], error.message, Object.keys(world.agents)));
  }
  let actions = 0;
  const decoder = new StringDecoder();
  if (log) agent.stderr.on("data", (chunk: Buffer) => log(actions, decoder.write(chunk)));
  const isAction = (text: string): boolean => world.spaces.actions.contains(text);
  const channel = new Channel(agent, isAction, limits, hosted);
  let turn: Turn | undefined;
  let exit: Exit;
  try {
    for (const referee of referees) {
      ({ game } = referee);
      channel.start(startLine(world, referee.briefing, referee.agentSeed), referee.remark);
      while (!referee.over) {
        const sent = seeLine(world, game.observation);
        const answer = await channel.ask(sent);
        // What it logged before this answer is in another pipe, which may be read second.
        if (log) await setImmediate();
        turn = { steps: game.steps, sent, received: typeof answer === "string" ? answer : channel.unfinishedLine };
        if (typeof answer === "string") referee.take(answer);
        else game.fail(answer);
        if (!game.failure) actions++;
      }
      channel.tell(endLine(String(game.outcome), game.steps));
      if (game.failure) break;
    }
    await channel.finish();
  } finally {
    exit = await channel.close();
  }
  const failure = game.failure ?? (exit.leftChildren ? LEFT_CHILDREN : undefined);
  if (!failure) return;
  // A flood is cut off at a chance place in a line.
  const tail = failure === FLOODED ? agent.stderrTail.replace(/\n[^\n]*$/, "") : agent.stderrTail;
  const outsideAnyTurn = ["not-reading", "cannot-start", "too-slow", "left-children"].includes(failure.kind);
  game.fail(withEvidence(failure, outsideAnyTurn ? undefined : turn, tail));
}
