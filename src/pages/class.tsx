// The page that `fogwalk class` writes for staff: one file with no script, which loads nothing.
import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import { counted, printable } from "../core/text/text.js";
import type { ClassSummary } from "../grading/class/grade-class.js";
import { MATCH_FOLDER } from "../grading/class/match.js";
import { STATUSES } from "../grading/class/outcome.js";
import {
  commonestCauses,
  feedbackPath,
  needsChecking,
  type Row,
  rounded,
  whyToCheck,
} from "../grading/class/results.js";

const BINS = 10;
const MOST_CAUSES = 10;

const STYLE = `
:root { color-scheme: light dark; --ink: #1d2330; --faint: #5b6474; --paper: #fbfaf7; --rule: #dcdad2; --bar: #2c67a8; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e7ee; --faint: #9aa3b4; --paper: #15181f; --rule: #303643; --bar: #7fb2ea; }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper); }
main { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin: 2rem 0 .5rem; font-size: 1.15rem; } a { color: var(--bar); }
p, thead { color: var(--faint); }
table { border-collapse: collapse; width: 100%; }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
td { overflow-wrap: break-word; } code { white-space: nowrap; }
.histogram { display: grid; grid-template-columns: repeat(${BINS}, 1fr); gap: 4px; align-items: end; padding: 0; }
.histogram li { list-style: none; text-align: center; font-size: .8rem; }
.histogram div { background: var(--bar); border-bottom: 1px solid var(--rule); border-radius: 3px 3px 0 0; }
.histogram small { color: var(--faint); }`;

function Table({ title, head, rows }: { title: string; head: string[]; rows: ComponentChildren[][] }) {
  if (rows.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <table>
        <thead>
          <tr>
            {head.map((cell) => (
              <th>{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Spread({ marks, outOf }: { marks: readonly number[]; outOf: number }) {
  if (marks.length === 0) return <p>Nobody has a mark.</p>;
  const counts = new Array<number>(BINS).fill(0);
  for (const mark of marks) counts[Math.min(BINS - 1, Math.floor((mark * BINS) / (outOf || 1)))]++;
  const sorted = marks.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  const mean = marks.reduce((sum, mark) => sum + mark) / marks.length;
  return (
    <>
      <p>{`${counted(marks.length, "mark")} out of ${outOf}. Median ${rounded(median)}, mean ${rounded(mean)}.`}</p>
      <ol class="histogram">
        {counts.map((count, bin) => (
          <li>
            {count}
            <div style={{ height: `${rounded((9 * count) / Math.max(...counts))}rem` }} />
            <small>{`${bin * 10}–${bin === BINS - 1 ? 100 : bin * 10 + 9}%`}</small>
          </li>
        ))}
      </ol>
    </>
  );
}

const linkTo = ({ student }: Row) => (
  <>
    <a href={feedbackPath(student)}>
      <bdi>{printable(student.name)}</bdi>
    </a>
    {student.late && " (late)"}
  </>
);

const HEAD = ["Student", "Id", "Status", "Points"];
const cellsOf = (row: Row): ComponentChildren[] => [
  linkTo(row),
  row.student.id,
  <code title={STATUSES[row.status]}>{row.status}</code>,
  row.points === undefined ? "–" : rounded(row.points),
];

function Page({ title, rows, outOf, match, notices }: ClassSummary) {
  const rankOf = ({ student }: Row) => (match ? [match.standings.get(student.key)?.[0].rank ?? "–"] : []);
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>{title}</title>
        <style>{STYLE}</style>
      </head>
      <body>
        <main>
          <h1>{title}</h1>
          <p>
            {counted(rows.length, "submission")}. For staff only. A name leads to that student's feedback.{" "}
            {match && <a href={`${MATCH_FOLDER}/report.html`}>Watch the class's match.</a>}
          </p>
          <h2>The spread of marks</h2>
          <Spread
            marks={rows.flatMap((row) => (row.points === undefined ? [] : (row.points * outOf) / (row.outOf || 1)))}
            outOf={outOf}
          />
          <Table
            title="To check by hand"
            head={[...HEAD, "Why"]}
            rows={rows.filter(needsChecking).map((row) => [...cellsOf(row), whyToCheck(row)])}
          />
          <Table
            title="Also to know"
            head={["Student", "Why"]}
            rows={Object.entries(notices).flatMap(([why, names]) =>
              names.map((name) => [<bdi>{printable(name)}</bdi>, why]),
            )}
          />
          <Table
            title="The commonest causes of lost points"
            head={["Students", "Cause", "For example"]}
            rows={commonestCauses(rows)
              .slice(0, MOST_CAUSES)
              .map(([cause, some]) => [some.length, cause, linkTo(some[0])])}
          />
          <Table
            title="Everyone"
            head={[...HEAD, ...(match ? [`Rank, of ${match.entrants} with the champion`] : [])]}
            rows={rows.map((row) => [...cellsOf(row), ...rankOf(row)])}
          />
        </main>
      </body>
    </html>
  );
}

export const classPage = (summary: ClassSummary): string =>
  `<!doctype html>\n${renderToString(<Page {...summary} />)}\n`;
