import { accessSync, constants, statSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText, quoted, visible } from "../core/text/text.js";
import { readStart } from "../system/read.js";

const CURE = "Save it with LF line ends, as dos2unix does.";
const FIRST_LINE = 256;

/**
 * Says so where the command comes from, or names, a script with CRLF line ends. The system then looks for an interpreter
 * whose name ends in a carriage return, and a shell adds one to each line's last word. Python and Node do not mind.
 */
export function crlfScriptIn(words: readonly string[], folder: string): string | undefined {
  const spoilt = words.find((word) => word.endsWith("\r"));
  if (spoilt !== undefined) {
    return `The command's word ${quoted(spoilt)} ends in a carriage return, so the script that holds it has CRLF line ends. ${CURE}`;
  }
  const script = words.find((word, index) => {
    const path = resolve(folder, word);
    if (!isFile(path)) return false;
    const [line] = decodeText(readStart(path, FIRST_LINE)).split("\n");
    const [, interpreter] = /^#!(?:\S*\/env +|\S*\/)([a-z]+)/.exec(line) ?? [];
    const isExecuted = interpreter && !words.slice(0, index).some((earlier) => earlier.includes(interpreter));
    return line.endsWith("\r") && (isExecuted || interpreter?.endsWith("sh") || word.endsWith(".sh"));
  });
  return script && `${visible(script)} has Windows line ends (CRLF), with which a script cannot run here. ${CURE}`;
}

function isFile(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    // A word may be anything, such as a program's text that is too long for a path.
    return false;
  }
}
