import { counted } from "../../core/text/text.js";
import { feedbackPath } from "./feedback.js";
import { DISCREPANCIES, type Discrepancies } from "./fill-gradebook.js";
import { MATCH_FOLDER, type PluginMatch } from "./plugin-match.js";
import { needsALook, type Row, whyALook } from "./row.js";
import { STATUSES } from "./status.js";

export interface ClassSummary {
  readonly title: string;
  readonly rows: readonly Row[];
  readonly outOf: number;
  readonly match?: PluginMatch;
  readonly discrepancies?: Discrepancies;
}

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

/** Text that is HTML already. Anything else that goes into `html` is escaped. */
class Markup {
  constructor(readonly text: string) {}
}
type Content = Markup | string | number | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === "object") return content.map(render).join("");
  return String(content).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

const html = (parts: TemplateStringsArray, ...values: Content[]): Markup =>
  new Markup(String.raw({ raw: parts }, ...values.map(render)));

function table(head: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  if (rows.length === 0) return html`<p>None.</p>`;
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`);
  return html`<table><thead><tr>${head.map((cell) => html`<th>${cell}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}

const rounded = (value: number): number => Number(value.toFixed(2));

function spread(marks: readonly number[], outOf: number): Markup {
  if (marks.length === 0) return html`<p>Nobody has a mark.</p>`;
  const counts = new Array<number>(BINS).fill(0);
  for (const mark of marks) counts[Math.min(BINS - 1, Math.floor((mark * BINS) / (outOf || 1)))]++;
  const bars = counts.map((count, bin) => {
    const height = (9 * count) / Math.max(...counts);
    const range = `${bin * 10}–${bin === BINS - 1 ? 100 : bin * 10 + 9}%`;
    return html`<li>${count}<div style="height: ${rounded(height)}rem"></div><small>${range}</small></li>`;
  });
  const sorted = [...marks].sort((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  const mean = marks.reduce((sum, mark) => sum + mark) / marks.length;
  return html`<p>${counted(marks.length, "mark")} out of ${outOf}. Median ${rounded(median)}, mean ${rounded(mean)}.</p>
<ol class="histogram">${bars}</ol>`;
}

const linkTo = ({ student }: Row): Markup =>
  html`<a href="${feedbackPath(student)}"><bdi>${student.name}</bdi></a>${student.late ? " (late)" : ""}`;

function commonestCauses(rows: readonly Row[]): Markup {
  const causes = new Map<string, { title: string; count: number; example: Row }>();
  for (const row of rows) {
    for (const { id, title } of row.causes) {
      const { count = 0, example = row } = causes.get(id) ?? {};
      causes.set(id, { title, count: count + 1, example });
    }
  }
  const commonest = [...causes.values()].sort((a, b) => b.count - a.count).slice(0, MOST_CAUSES);
  return table(
    ["Students", "Cause", "For example"],
    commonest.map(({ count, title, example }) => [count, title, linkTo(example)]),
  );
}

function gradebookSection(discrepancies: Discrepancies): Markup {
  const rows = (Object.keys(DISCREPANCIES) as (keyof Discrepancies)[]).flatMap((kind) =>
    discrepancies[kind].map((who) => [html`<bdi>${who}</bdi>`, DISCREPANCIES[kind]]),
  );
  return html`<h2>To check in the gradebook</h2>${table(["Student", "Why"], rows)}`;
}

/** One file with no script, which loads nothing. */
export function staffPage({ title, rows, outOf, match, discrepancies }: ClassSummary): string {
  const cellsOf = (row: Row): Content[] => [
    linkTo(row),
    row.student.id,
    html`<code title="${STATUSES[row.status]}">${row.status}</code>`,
    row.points === undefined ? "–" : rounded(row.points),
  ];
  const head = ["Student", "Id", "Status", "Points"];
  const toLook = rows.filter(needsALook).map((row) => [...cellsOf(row), whyALook(row)]);
  const rankOf = ({ student }: Row): Content[] => (match ? [match.standings.get(student.key)?.[0].rank ?? "–"] : []);
  const everyone = table(
    [...head, ...(match ? [`Plug-in's rank, of ${match.entrants}`] : [])],
    rows.map((row) => [...cellsOf(row), ...rankOf(row)]),
  );
  const marks = rows.flatMap(({ points }) => points ?? []);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
<main>
<h1>${title}</h1>
<p>${counted(rows.length, "submission")}. For staff only. A name leads to that student's feedback.
${match ? html`The plug-ins have <a href="${MATCH_FOLDER}/report.html">their match's report</a>.` : ""}</p>
<h2>The spread of marks</h2>${spread(marks, outOf)}
<h2>Who needs a look by hand</h2>${table([...head, "Why"], toLook)}
${discrepancies ? gradebookSection(discrepancies) : ""}
<h2>The commonest causes</h2>${commonestCauses(rows)}
<h2>Everyone</h2>${everyone}
</main>
</html>
`.text;
}
