import type { JSX } from "preact";
import { printRules } from "../../core/contract/rules.js";
import { counted, grouped } from "../../core/text/text.js";
import type { Timeline } from "../timeline/timeline.js";
import { Button } from "../ui/controls.js";

export interface OutcomeProps {
  readonly timeline: Timeline;
  readonly side: number;
  /** How many faults there are in the output file that the game came from. */
  readonly faults?: number;
  /** Goes to the step at which the agent failed. */
  onFailure(): void;
}

/** Who plays on a board, under which rules, and how the game ended. */
export function Outcome({ timeline, side, faults = 0, onFailure }: OutcomeProps): JSX.Element {
  const { replay, failure, gaveUp } = timeline;
  const { ending, cut, rules } = replay;
  return (
    <>
      <div class="outcome">
        <h2 class={`name player-${side}`}>{timeline.label}</h2>
        <span class={`badge ${ending.won && faults === 0 ? "good" : failure ? "bad" : ""}`}>
          {gaveUp ? "gave up" : ending.outcome}
        </span>
        {faults > 0 && <span class="badge bad">{counted(faults, "fault")} in the output</span>}
        {cut && <span class="badge bad">replay cut short</span>}
        {printRules(rules).map((rule) => (
          <span class="badge rule" title="This rule is not standard">
            {rule}
          </span>
        ))}
        <span class="quiet" title="Lower is better">
          score <b>{grouped(ending.score)}</b>
        </span>
      </div>
      <p class="ending">
        {timeline.ending}{" "}
        {failure && (
          <Button label="Go to the failure" keys={["f"]} class="link" onPress={onFailure}>
            Go to the failure ({failure.kind})
          </Button>
        )}
      </p>
    </>
  );
}
