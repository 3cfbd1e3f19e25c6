import { sum } from "../../base/collections.ts";
import { isSame } from "../../base/json/value.ts";
import { clip, plural } from "../../base/text.ts";
import type { GateState } from "../../events/gate-states.ts";
import type { Outline } from "../outline.ts";
import { GATE_MARKS, type Label, type Row, type Section, type Tone } from "../sections.ts";
import { documentOf, withCode } from "./document.ts";
import { html, type Markup, markdown } from "./markup.ts";
import { STEPPER_STYLE, stepperOf, WHOLE } from "./stepper.ts";

const TITLE_LENGTH = 280;
const GATE_TONES: Partial<Record<GateState, Tone>> = {
  passed: "ok",
  failed: "bad",
  "could not check": "warn",
  "asks for approval": "accent",
};

/** The timeline of a run, or of each turn of a conversation, as one page. It has no script and loads nothing. */
export function runAsHtml(...turns: Outline[]): string {
  const noun = turns.length > 1 ? "conversation" : "run";
  const steps = sum(turns.map(({ rows }) => rows.filter(isStep).length + 1));
  let step = 0;

  function turnOf(turn: Outline, number: number): Markup {
    const { prompt, labels, source, facts, notes, rows, conditions } = turn;
    const title = clip(prompt, TITLE_LENGTH);
    const stepper = () => stepperOf(++step, steps, source && badge(source));
    const places = new Map(rows.map((row, index) => [row, index]));
    const idOf = (row: Row): string => `row-${number}-${places.get(row)}`;
    const retried = new Set<number>();
    for (const [{ answers }, place] of places) {
      for (let between = (answers && places.get(answers)) ?? place; between < place; between++)
        retried.add(between);
    }
    const isAsBefore = isSame(conditions, turns[number - 1]?.conditions ?? []);
    return html`<article class="turn">
<header class="step">${stepper()}
<small>${[`Toolgate ${noun}`, ...facts].join(" · ")}</small>
<h1>${withCode(title)}</h1>
${title !== prompt && sectionOf({ kind: "text", title: "The whole message", text: prompt, isFolded: true })}
<p class="line">${labels.map(badge)}</p>
${notes.map((note) => html`<p class="note accent">${note}</p>`)}
</header>
<ol class="timeline" aria-label="Timeline">
${rows.map((row, index) => rowOf(row, isStep(row) && stepper(), idOf, retried.has(index)))}
</ol>
${!isAsBefore && html`<section class="body card conditions"><h2>What it ran under</h2>${conditions.map(sectionOf)}</section>`}
</article>
`;
  }

  const name = `${clip(turns.find(({ source }) => source)?.prompt ?? "", 80)} · Toolgate ${noun}`;
  return documentOf(name, html`${WHOLE}${turns.map(turnOf)}`, STEPPER_STYLE);
}

function badge({ text, tone }: Label): Markup {
  return html`<span class="badge ${tone}">${text}</span> `;
}

/** A row with nothing to read appears along with the next. */
function isStep({ labels, sections }: Row): boolean {
  return labels.length > 0 || sections.some(({ isFolded }) => !isFolded);
}

function rowOf(row: Row, stepper: Markup | false, idOf: (row: Row) => string, isRetried: boolean): Markup {
  const { title, name, tone, labels, gates, answers, sections } = row;
  const strip = gates?.map(
    ([gate, state]) =>
      html`<span class="badge ${GATE_TONES[state] ?? "neutral"}" title="${gate} gate: ${state}">${GATE_MARKS[state]} ${gate}</span>`,
  );
  return html`<li id="${idOf(row)}" class="${stepper && "step "}row ${tone}${isRetried && " retried"}">${stepper}
<div class="body${(name !== undefined || tone !== "neutral") && " card"}">
${answers && html`<a href="#${idOf(answers)}">↳ In answer to ${answers.name ?? answers.title}</a>`}
<div class="line"><h2>${title} ${name && html`<code>${name}</code>`}</h2>${strip && html`<span class="gates">${strip}</span>`}${labels.map(badge)}</div>
${sections.map(sectionOf)}
</div>
</li>
`;
}

function sectionOf(section: Section): Markup {
  return section.isFolded
    ? html`<details><summary>${section.title}</summary>${contentOf(section)}</details>`
    : html`<div><h3>${section.title}</h3>${contentOf(section)}</div>`;
}

function contentOf(section: Section): Markup {
  if (section.kind === "text" && section.isMarkdown)
    return html`<div class="prose">${markdown(section.text)}</div>`;
  // HTML drops a line break right after <pre>. This one is there to be dropped, so the text keeps its own.
  if (section.kind === "text") return html`<pre>\n${section.text}</pre>`;
  if (section.kind === "list") return html`<ul>${section.items.map((item) => html`<li>${item}</li>`)}</ul>`;
  if (section.kind === "intents") {
    const { scores, threshold, matcher, wins } = section;
    const bars = scores.map(({ name, score, nearest }, index) =>
      barOf({
        name,
        score,
        threshold,
        top: 1,
        isChosen: wins && index === 0,
        note: `Nearest example: ${nearest}`,
      }),
    );
    return html`${bars}<small>The line is the threshold, ${threshold.toFixed(2)}, of the ${matcher} matcher.</small>`;
  }
  const { candidates, threshold, scorer } = section.ranking;
  const [best] = candidates;
  const top = Math.max(1, best?.score ?? 0, threshold);
  const bars = candidates.map(({ name, score, reasons, description }, index) =>
    barOf({
      name,
      score,
      threshold,
      top,
      isChosen: index < section.suggested,
      title: reasons.join("; "),
      note: scorer ? undefined : `${reasons[0]}: ${description ?? ""}`,
    }),
  );
  return html`${bars}<small>The line is the threshold, ${threshold.toFixed(2)}${scorer && `, of the ${scorer} scorer`}: ${plural(section.suggested, "suggestion")}. ${best?.name}: ${best?.reasons.join("; ")}.</small>`;
}

/** `top` is the score of a full bar. */
type Bar = Record<"score" | "threshold" | "top", number> & {
  name: string;
  isChosen: boolean;
  title?: string;
  note?: string;
};

function barOf({ name, score, threshold, top, isChosen, title = name, note }: Bar): Markup {
  const percent = (value: number): string => ((100 * Math.max(0, value)) / top).toFixed(1);
  return html`<div class="score${isChosen && " sent"}" title="${title}">
<code>${name}</code><span class="track"><span class="bar" style="width:${percent(score)}%"></span><span class="threshold" style="left:${percent(threshold)}%"></span></span><code>${score.toFixed(3)}</code>
${note && html`<small>${note}</small>`}</div>`;
}
