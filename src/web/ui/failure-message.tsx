import type { JSX } from "preact";
import { counted, printable } from "../../core/text/text.js";

/** ECMA-48's control sequences, commands such as links, and other escapes. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: that is how a terminal's codes begin.
const TERMINAL_CODE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07?|[ -/]*[0-~])/g;

/** What an agent printed, without its colour codes, and with any other control character but a tab spelt out. */
export const asPlainText = (text: string): string =>
  text
    .replace(TERMINAL_CODE, "")
    .replaceAll("\r\n", "\n")
    .replace(/[^\t\n]+/g, printable);

/** Files of version 1 name the step that was to come, and not the steps done. */
const withStepsDone = (message: string): string =>
  message.replace(
    /^(.*\n)At step ([\d,]+)(?= it was sent)/,
    (_, cause, step) => `${cause}After ${counted(Number(step.replaceAll(",", "")) - 1, "step")}`,
  );

/** The cause and the last exchange always show. They come first, and an agent's own text follows. */
export function FailureMessage({ message }: { message: string }): JSX.Element {
  const [cause, exchange, ...evidence] = withStepsDone(asPlainText(message)).split("\n");
  return (
    <div class="failure-message">
      <p>{cause}</p>
      {exchange && <pre>{exchange}</pre>}
      {evidence.length > 0 && <Tail text={evidence.join("\n")} />}
    </div>
  );
}

/** Long text, which opens scrolled to its end, where a traceback names its exception. */
export function Tail({ text }: { text: string }): JSX.Element {
  return (
    <div class="from-the-end">
      <pre>{asPlainText(text)}</pre>
    </div>
  );
}
