import { clip, codeBlock, ticksAround } from "../base/text.ts";
import type { Outline } from "./outline.ts";
import { GATE_MARKS, type Label, type Row, type Section } from "./sections.ts";

const TITLE_LENGTH = 120;

/** A run for an issue or a pull request. Text from users, models and tools is only ever set as code. */
export function runAsMarkdown(outline: Outline): string {
  const { prompt, labels, facts, notes, rows, conditions } = outline;
  const blocks = [
    `# Run: ${code(clip(prompt, TITLE_LENGTH))}`,
    `${labelsOf(labels)} · ${facts.join(" · ")}`,
    ...notes.map((note) => `> ${note}`),
    ...(prompt.length > TITLE_LENGTH || prompt.includes("\n") ? [codeBlock(prompt)] : []),
    ...rows.flatMap(rowBlocks),
    "## What it ran under",
    ...conditions.flatMap(sectionBlocks),
    "Exported from Toolgate.",
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function rowBlocks(row: Row): string[] {
  const gates = row.gates?.map(
    ([gate, state]) =>
      `${GATE_MARKS[state]} ${gate}${/passed|failed|reached/.test(state) ? "" : ` (${state})`}`,
  );
  const facts = [
    labelsOf(row.labels),
    gates && `Gates: ${gates.join(", ")}`,
    row.answers && `In answer to ${titleOf(row.answers)}`,
  ];
  return [
    `${row.name === undefined ? "##" : "###"} ${titleOf(row)}`,
    facts.filter(Boolean).join(" · "),
    ...row.sections.flatMap(sectionBlocks),
  ];
}

const titleOf = ({ title, name }: Row): string => (name === undefined ? title : `${title} ${code(name)}`);
const labelsOf = (labels: readonly Label[]): string =>
  labels.map(({ text }) => `**${plain(text)}**`).join(" · ");

function sectionBlocks(section: Section): string[] {
  const title = `*${plain(section.title)}*`;
  if (section.kind === "text") return [title, codeBlock(section.text)];
  if (section.kind === "list") return [title, section.items.map((item) => `- ${code(item)}`).join("\n")];
  const cell = (text: string): string => code(text).replaceAll("|", "\\|");
  if (section.kind === "intents") {
    const rows = section.scores.map(
      ({ name, score, nearest }) => `| ${cell(name)} | ${score.toFixed(3)} | ${cell(nearest)} |`,
    );
    return [
      `${title} (matched by ${section.matcher}, threshold ${section.threshold.toFixed(2)})`,
      ["| Rule | Score | Nearest example |\n|---|--:|---|", ...rows].join("\n"),
    ];
  }
  const { scorer, threshold, candidates } = section.ranking;
  const lines = candidates.map(
    ({ name, score, reasons, description }, index) =>
      `| ${cell(name)} | ${score.toFixed(3)} | ${index < section.suggested ? "yes" : "no"} | ${cell(reasons.join("; "))} |${scorer ? "" : ` ${cell(description ?? "")} |`}`,
  );
  const head = scorer
    ? "| Tool | Score | Suggested | Why |\n|---|--:|---|---|"
    : "| Value | Score | Suggested | Why | Around it |\n|---|--:|---|---|---|";
  return [
    `${title} (${scorer ? `scorer ${code(scorer)}, ` : ""}threshold ${threshold.toFixed(2)})`,
    [head, ...lines].join("\n"),
  ];
}

/** Anything but simple words is set as code: Markdown would turn a URL in a user's label into a link, even escaped. */
function plain(text: string): string {
  return /^\w[\w ,:;'()-]*$/.test(text) && !/\b_|_\b| $/.test(text) ? text : code(text);
}

function code(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const ticks = ticksAround(line, 1);
  const pad = line.includes("`") ? " " : "";
  return line && `${ticks}${pad}${line}${pad}${ticks}`;
}
