// A program. It plays a bundled module over the protocol: module-host <bundle> <the world's name, spaces and rules>.
import { writeFileSync } from "node:fs";
import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import type { AgentFactory } from "../../core/contract/agent.js";
import { AgentServer } from "../../core/play/agent-server.js";
import { visible } from "../../core/text/text.js";
import { serve } from "../../system/serve.js";
import { HOST_CANNOT_LOAD } from "./failures.js";

const [bundle, world] = process.argv.splice(2);

// All that the module prints goes to its log, and leaves the protocol alone. Node's own stream would queue text
// once the pipe is full, and lose it if the module then loops or exits.
const log = new Writable({
  write(chunk: Buffer, _encoding, done): void {
    writeFileSync(2, chunk);
    done();
  },
});
Object.defineProperties(process, { stdout: { value: log }, stderr: { value: log } });

function quit(status: number, message: string): never {
  log.write(`${message}\n`);
  process.exit(status);
}

const OURS = [__filename, "node:", "(<anonymous>)"];

/** An error, with only the frames that are the module's own. */
function trace(error: unknown): string {
  const ours = (line: string): boolean => /^\s+at /.test(line) && OURS.some((place) => line.includes(place));
  const lines = (error instanceof Error && error.stack ? error.stack : inspect(error)).split("\n");
  return lines.filter((line) => !ours(line)).join("\n");
}

/** Keeps whatever the module returns to one line that is not a remark, so that the referee can name it. */
function guarded(makeAgent: AgentFactory): AgentFactory {
  return (briefing, seed) => {
    const agent = makeAgent(briefing, seed);
    if (typeof agent?.act !== "function") quit(1, "The default export must return an object with an act method.");
    return {
      act(observation, remark) {
        const answer: unknown = agent.act(observation, remark);
        return typeof answer === "string" && !/^\s*#|\n/.test(answer) ? answer : visible(inspect(answer));
      },
    };
  };
}

async function main(): Promise<void> {
  const { default: exported } = await import(pathToFileURL(bundle).href);
  if (typeof exported !== "function") {
    quit(
      HOST_CANNOT_LOAD,
      "The module's default export must be a function that makes an agent.\n" +
        'A script that speaks the protocol itself is entered as a command: --agent "node bot.js".',
    );
  }
  await serve(new AgentServer(JSON.parse(world), guarded(exported)), process.stdin, (text) => writeFileSync(1, text));
  // The module may have left a timer running.
  process.exit();
}

process.setSourceMapsEnabled(true);
process.on("uncaughtException", (error) => quit(1, trace(error)));
main().catch((error: unknown) => quit(1, trace(error)));
