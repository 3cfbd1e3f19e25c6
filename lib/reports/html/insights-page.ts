import { nameList } from "../../base/name-list.ts";
import { capitalize, formatCount, percent, plural } from "../../base/text.ts";
import {
  describeAftermath,
  describeSuspect,
  describeTotals,
  describeTrial,
  describeVerdicts,
  FACETS,
  findingsOf,
  kindOfProblem,
  NO_PROPOSALS,
  placeOfProblem,
  rateOf,
  rowsOf,
} from "../../insights/findings.ts";
import type { Counts, Insights, Problem, Proposal } from "../../insights/schema.ts";
import { documentOf, withCode } from "./document.ts";
import { html, type Markup } from "./markup.ts";

/** `logs` are the names of the files that were read. */
type LogReport = {
  insights: Insights;
  proposals?: readonly Proposal[];
  logs: readonly string[];
  warnings: readonly string[];
};

/** The rest of a list is folded. */
const UNFOLDED = { problems: 10, rows: 15 };

const STYLE = html`<style>
section { display: grid; gap: 8px; margin-top: 10px }
section > h2 { font-size: 15px }
.findings { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: 10px }
.findings .body { align-content: start; gap: 2px; padding: 12px 14px }
.findings strong { font: 600 18px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace }
small a { color: var(--accent) }
.list { display: grid; gap: 8px; list-style: none }
h4 { margin-right: auto; font-size: 13px; font-weight: 600 }
h4 code { font-size: inherit; font-weight: inherit }
table { width: 100%; border-collapse: collapse; table-layout: fixed; font-variant-numeric: tabular-nums }
th, td { padding: 4px 6px; border-bottom: 1px solid var(--line); text-align: right }
tr > :first-child { width: 36%; text-align: left; font-weight: 400 }
thead th, thead tr > :first-child { color: var(--muted); font-size: 12px; font-weight: 600 }
td small { display: inline-block; width: 3.2em; white-space: nowrap }
.meter { width: 20% }
.meter .bar { display: block; min-width: 0; background: var(--bad) }
.chart { position: relative; height: 110px; border-bottom: 1px solid var(--strong) }
.chart span { position: absolute; bottom: 0; min-width: 2px; max-width: 48px; min-height: 1px; border-radius: 2px 2px 0 0; background: var(--bad) }
.axis { display: flex; justify-content: space-between }
@media (max-width: 36rem) { .meter { display: none } td small { display: block; width: auto } }
</style>`;

/** What logs show, as one page. */
export function insightsAsHtml({ insights, proposals, logs, warnings }: LogReport): string {
  const findings = findingsOf(insights).map(
    ({ about, subject, sentence }) =>
      html`<div class="body card"><h3>${about}</h3><strong>${subject}</strong><p>${withCode(sentence)}</p></div>`,
  );
  const problems = insights.problems.map((problem) => problemOf(problem, proposals ?? []));
  const list = (items: Markup[]) => html`<ol class="list">${items}</ol>`;
  return documentOf(
    `${nameList(logs, 1)} · Toolgate report`,
    html`<small>Toolgate report · ${nameList(logs)}</small>
<h1>${describeTotals(insights)}</h1>
${insights.calls > 0 && html`<p>${describeVerdicts(insights)}</p>`}
${warnings.length > 0 && html`<details class="note warn"><summary>${plural(warnings.length, "warning")}</summary><ul>${warnings.map((warning) => html`<li>${warning}</li>`)}</ul></details>`}
<div class="findings">${findings}</div>
${problems.length > 0 && html`<section><h2>Problems</h2>${folded(problems, UNFOLDED.problems, list)}</section>`}
${proposals && html`<section><h2>Proposals</h2>${proposals.length > 0 ? list(proposals.map(proposalOf)) : html`<p>${NO_PROPOSALS}</p>`}</section>`}
${FACETS.map((facet) => {
  const rows = rowsOf(insights, facet);
  return (
    rows.length > 0 &&
    html`<section><h2>By ${facet}</h2>${tableOf(capitalize(facet), rows, UNFOLDED.rows)}</section>`
  );
})}
${insights.periods.length > 1 && overTime(insights)}`,
    STYLE,
  );
}

function folded<Item>(items: Item[], unfolded: number, show: (items: Item[]) => Markup): Markup {
  const rest = items.slice(unfolded);
  const summary = unfolded > 0 ? `${formatCount(rest.length)} more` : "As a table";
  return html`${unfolded > 0 && show(items.slice(0, unfolded))}${rest.length > 0 && html`<details><summary>${summary}</summary>${show(rest)}</details>`}`;
}

function problemOf(problem: Problem, proposals: readonly Proposal[]): Markup {
  const { id, calls, failed, rejected, example } = problem;
  const offers = proposals.flatMap(({ problems }, place) =>
    problems.includes(id) ? html` <a href="#proposal-${place + 1}">Proposal ${place + 1}</a>` : [],
  );
  const quote = (title: string, text?: string) =>
    text !== undefined && html`<div><h3>${title}</h3><pre>\n${text}</pre></div>`;
  return html`<li class="body card">
<div class="line"><h4>${withCode(placeOfProblem(problem))}</h4>${rejected > 0 && html`<span class="badge warn">${formatCount(rejected)} rejected</span>`}${failed > 0 && html`<span class="badge bad">${formatCount(failed)} failed</span>`}</div>
<p>${kindOfProblem(problem)}</p>
<small>${withCode(describeSuspect(problem) ?? "")} ${describeAftermath(problem)}${offers}</small>
${example && html`<details><summary>${calls > 1 ? "An example" : "The call"}</summary><div class="list">${quote(`What ${example.model} sent`, example.arguments)}${quote("What the tool answered", example.error)}${quote("What the model would be told", example.rejection?.feedback)}</div></details>`}
</li>
`;
}

function proposalOf(proposal: Proposal, place: number): Markup {
  const rule = proposal.edits.find((edit) => edit.type === "set-rules")?.rules.at(-1);
  return html`<li id="proposal-${place + 1}"><div class="body card">
<h4>${place + 1}. ${withCode(proposal.title)}</h4>
<p>${describeTrial(proposal)}</p>
${rule && html`<pre>\n${rule.when}</pre><small>It covers ${rule.tools.join(", ")}. The model is told: ${withCode(rule.message ?? "")}</small>`}
</div></li>
`;
}

const shareOf = ({ failed, calls }: Counts): number => failed / Math.max(1, calls);
/** The highest rate of failure, which fills a bar. */
const scaleOf = (all: readonly Counts[]): number =>
  all.reduce((most, each) => Math.max(most, shareOf(each)), 0);
const css = (part: number, whole: number): string => `${((100 * part) / (whole || 1)).toFixed(2)}%`;

function tableOf(title: string, rows: (Counts & { name: string })[], unfolded: number): Markup {
  const scale = scaleOf(rows);
  const cell = (row: Counts, outcome: "failed" | "rejected") =>
    html`<td>${formatCount(row[outcome])} <small>${rateOf(row, outcome)}</small></td>`;
  return folded(
    rows,
    unfolded,
    (shown) => html`<table>
<thead><tr><th scope="col">${title}</th><th scope="col">Calls</th><th scope="col">Rejected</th><th scope="col">Failed</th><td class="meter"></td></tr></thead>
<tbody>${shown.map(
      (row) =>
        html`<tr><th scope="row"><code>${row.name}</code></th><td>${formatCount(row.calls)}</td>${cell(row, "rejected")}${cell(row, "failed")}<td class="meter"><span class="bar" style="width:${css(shareOf(row), scale)}"></span></td></tr>\n`,
    )}</tbody>
</table>`,
  );
}

function overTime({ period, periods }: Insights): Markup {
  const [start = 0, end = 0] = [periods[0]?.from, periods.at(-1)?.to];
  const length = { hour: 16, day: 10, week: 10, month: 7 }[period];
  const rows = periods.map((each) => ({
    ...each,
    name: new Date(each.from).toISOString().slice(0, length).replace("T", " "),
  }));
  const scale = scaleOf(rows);
  const columns = rows.map(
    (row) =>
      html`<span title="${row.name}: ${formatCount(row.failed)} of ${plural(row.calls, "call")} failed" style="left:${css(row.from - start, end - start)};width:${css(0.8 * (row.to - row.from), end - start)};height:${css(shareOf(row), scale)}"></span>`,
  );
  return html`<section><h2>Over time</h2>
<small>The share of each ${period}'s calls that failed, up to ${percent(scale)}. Times are UTC.</small>
<div class="chart" aria-hidden="true">${columns}</div>
<small class="axis"><span>${rows[0]?.name}</span><span>${rows.at(-1)?.name}</span></small>
${tableOf(capitalize(period), rows, 0)}</section>`;
}
