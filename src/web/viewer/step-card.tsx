import type { JSX } from "preact";
import { actorOf, type Frame } from "../timeline/frame.js";
import type { Timeline } from "../timeline/timeline.js";
import { asPlainText, FailureMessage, Tail } from "../ui/failure-message.js";

/** What passed between the referee and one agent at this step. */
export function StepCard({ timeline, frame, side }: { timeline: Timeline; frame: Frame; side: number }): JSX.Element {
  const { grid, event, step } = frame;
  const { told, remarks, log, answer, lastLine } = timeline.exchangeAt(step);
  const failure = step === timeline.length ? timeline.failure : undefined;
  const actor = actorOf(frame);
  return (
    <section class="card step-card" aria-label={`This step of ${timeline.label}`}>
      <div class="spread">
        <h2 class={`name player-${side}`}>{timeline.label}</h2>
        <span class="quiet" title="Counted from 0">
          row {grid.row(actor)}, col {grid.col(actor)}
        </span>
      </div>
      <dl>
        <dt>Event</dt>
        <dd class={event ? "event" : "quiet"}>{event?.text ?? "none"}</dd>
        <dt>Told</dt>
        <dd class="told">
          {[...told, ...(lastLine ? [lastLine] : [])].map((line) => (
            <ProtocolLine line={line} />
          ))}
        </dd>
        <dt>Answer</dt>
        <dd>
          {answer === undefined ? (
            <span class="quiet">{failure?.kind === "nonsense" ? "not an action" : "none"}</span>
          ) : (
            <code class="answer">{answer}</code>
          )}
        </dd>
        {remarks.length > 0 && <dt>Remarks</dt>}
        {remarks.length > 0 && <dd class="remarks">{remarks.map((text) => `# ${asPlainText(text)}`).join("\n")}</dd>}
        {log !== "" && <dt>Log</dt>}
        {log !== "" && (
          <dd class="log-text">
            <Tail text={log.trimEnd()} />
          </dd>
        )}
      </dl>
      {failure && <FailureMessage message={failure.message} />}
    </section>
  );
}

function ProtocolLine({ line }: { line: string }): JSX.Element {
  return (
    <code>
      {line.split(" ").map((pair) => {
        const [key, value] = pair.split("=");
        return value === undefined ? (
          `${key} `
        ) : (
          <>
            {key}=<b>{value}</b>{" "}
          </>
        );
      })}
    </code>
  );
}
