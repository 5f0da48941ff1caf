import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Failure } from "../../core/contract/game.js";
import { pairingOf } from "../../core/results/match.js";
import { FailureMessage } from "../ui/failure-message.js";
import { usePages } from "./pager.js";
import type { Results } from "./results.js";

const PAGE = 10;

export interface FailureListProps {
  readonly results: Results;
  /** The numbers of the failed games to list. */
  readonly games: readonly number[];
  readonly scope: string;
}

/** An agent's failures of one kind stand together. */
export function FailureList({ results, games, scope }: FailureListProps): JSX.Element | null {
  const { report } = results;
  const groups = useMemo(() => {
    const byCause = new Map<string, number[]>();
    for (const game of games) {
      const cause = `${report.agents[pairingOf(report, game).agent].label} ${results.failureOf(game)?.kind}`;
      if (!byCause.get(cause)?.push(game)) byCause.set(cause, [game]);
    }
    return [...byCause].sort(([, a], [, b]) => b.length - a.length);
  }, [games]);
  const [page, pager] = usePages(groups, { key: "causes", scope, size: PAGE, what: "causes" });
  if (groups.length === 0) return null;
  return (
    <section class="card" aria-label="Failures">
      <div class="heading">
        <h2>Failures</h2>
        <p class="quiet">Games in which an agent broke a rule or a limit, the commonest cause first.</p>
        {pager}
      </div>
      {page.map(([cause, same]) => (
        <Cause key={cause} cause={cause} results={results} games={same} scope={scope} />
      ))}
    </section>
  );
}

function Cause({ cause, results, games, scope }: FailureListProps & { cause: string }): JSX.Element {
  const { agents, maps } = results.report;
  const [[game], pager] = usePages(games, { key: `cause ${cause}`, scope, size: 1, what: "games" });
  const { agent, map } = pairingOf(results.report, game);
  const round = results.describeRound(game);
  const { kind, message } = results.failureOf(game) as Failure;
  return (
    <article class="failure">
      <div class="heading">
        <h3>{agents[agent].label}</h3>
        <span class="badge bad">{kind}</span>
        <p>
          on <a href={results.linkTo(game)}>{maps[map].name}</a>
          {round && `, ${round}`}
        </p>
        {pager}
      </div>
      <FailureMessage message={message} />
    </article>
  );
}
