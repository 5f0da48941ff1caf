import type { Readable } from "node:stream";
import { MAX_LINE } from "../core/limits.js";
import type { AgentServer } from "../core/play/agent-server.js";
import { ProtocolError } from "../core/play/protocol.js";
import { grouped } from "../core/text/text.js";
import { LineSplitter } from "./lines.js";
import { UserError } from "./user-error.js";

/** Answers a referee's lines until they end. */
export async function serve(server: AgentServer, input: Readable, write: (text: string) => void): Promise<void> {
  const splitter = new LineSplitter(MAX_LINE);
  let number = 0;
  const answer = (line: string): void => {
    number++;
    const reply = server.answer(line);
    if (reply) write(reply);
  };
  try {
    for await (const text of input.setEncoding("utf8")) {
      splitter.push(text).forEach(answer);
      if (splitter.overflowed)
        throw new UserError(`Line ${number + 1} of the input is longer than ${grouped(MAX_LINE)} characters.`);
    }
    answer(splitter.rest);
  } catch (error) {
    throw error instanceof ProtocolError ? new UserError(`Line ${number} of the input: ${error.message}`) : error;
  }
}
