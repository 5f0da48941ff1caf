import { builtInAgent } from "../../core/contract/lookup.js";
import type { WorldTypes } from "../../core/contract/world.js";
import { endLine, seeLine, startLine } from "../../core/play/protocol.js";
import type { Referee } from "../../core/play/referee.js";
import { packagePath } from "../../system/installation.js";
import { CannotStart, type Exit, Supervised } from "../../system/supervisor.js";
import { withTemporaryFolder } from "../../system/temporary-folder.js";
import { playBuiltIn } from "./built-in.js";
import { Channel } from "./channel.js";
import type { Entrant } from "./entrant.js";
import { cannotStart, FLOODED, LEFT_CHILDREN, type Turn, withEvidence } from "./failures.js";
import type { Limits } from "./limits.js";

/** How many seconds an agent's children have to notice that it has gone, as those of Python's multiprocessing do. */
const LINGER = 1;

interface Launch {
  readonly command: readonly string[];
  readonly cwd?: string;
  /** Whether the command is one of our hosts. */
  readonly hosted: boolean;
}

/** Plays one game to its end. Whatever the agent does, it costs only this game, and none of its processes is left. */
export async function playEntrant<T extends WorldTypes>(
  entrant: Entrant,
  referee: Referee<T>,
  limits: Limits,
): Promise<void> {
  if (referee.over) return;
  const { world, game } = referee;
  const elsewhere = { kind: "cannot-start", message: `This ${entrant.kind} agent does not play ${world.name}.` };
  switch (entrant.kind) {
    case "built-in": {
      const makeAgent = builtInAgent(world, entrant.name);
      return makeAgent ? playBuiltIn(makeAgent, referee) : game.fail(elsewhere);
    }
    case "command":
      return playProcess({ command: entrant.words, hosted: false }, referee, limits);
    case "c++":
      return playProcess({ command: [entrant.program], hosted: false }, referee, limits);
    case "module": {
      const contract = JSON.stringify({ name: world.name, spaces: world.spaces, rules: world.rules });
      const command = [process.execPath, packagePath("dist", "module-host.cjs"), entrant.bundle, contract];
      return playProcess({ command, hosted: true }, referee, limits);
    }
    case "plug-in": {
      const host = entrant.hosts[world.name];
      if (!host) return game.fail(elsewhere);
      const command = [host, entrant.library];
      return withTemporaryFolder((cwd) => playProcess({ command, cwd, hosted: true }, referee, limits));
    }
    case "broken":
      return game.fail(entrant.failure);
  }
}

async function playProcess<T extends WorldTypes>(launch: Launch, referee: Referee<T>, limits: Limits): Promise<void> {
  const { world, game, remark } = referee;
  let agent: Supervised;
  try {
    agent = await Supervised.start(launch.command, { cwd: launch.cwd, memory: limits.memory, linger: LINGER });
  } catch (error) {
    if (!(error instanceof CannotStart)) throw error;
    return game.fail(cannotStart(launch.command[0], error.message, Object.keys(world.agents)));
  }
  const isAction = (text: string): boolean => world.spaces.actions.contains(text);
  const channel = new Channel(agent, { remark, isAction }, limits, launch.hosted);
  let turn: Turn | undefined;
  let exit: Exit;
  try {
    channel.tell(startLine(world, referee.briefing, referee.agentSeed));
    while (!referee.over) {
      const step = game.steps + 1;
      const sent = seeLine(world, game.observation);
      const answer = await channel.ask(sent);
      turn = { step, sent, received: typeof answer === "string" ? answer : channel.unfinishedLine };
      if (typeof answer === "string") referee.take(answer);
      else game.fail(answer);
    }
    await channel.part(endLine(String(game.outcome), game.steps));
  } finally {
    exit = await channel.close();
  }
  const failure = game.failure ?? (exit.leftChildren ? LEFT_CHILDREN : undefined);
  if (!failure) return;
  // A flood is cut off at a chance place in a line.
  const log = failure === FLOODED ? agent.stderrTail.replace(/\n[^\n]*$/, "") : agent.stderrTail;
  const outsideAnyTurn = ["not-reading", "cannot-start", "too-slow", "left-children"].includes(failure.kind);
  game.fail(withEvidence(failure, outsideAnyTurn ? undefined : turn, log));
}
