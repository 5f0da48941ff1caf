import type { JSX } from "preact";

/** The first line gives the cause. The rest opens scrolled to its end, where a traceback names its exception. */
export function FailureMessage({ message }: { message: string }): JSX.Element {
  const [cause, ...evidence] = message.split("\n");
  return (
    <div class="failure-message">
      <p>{cause}</p>
      {evidence.length > 0 && (
        <div class="from-the-end">
          <pre>{evidence.join("\n")}</pre>
        </div>
      )}
    </div>
  );
}
