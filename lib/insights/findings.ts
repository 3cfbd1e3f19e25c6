import { formatCount, percent, plural } from "../base/text.ts";
import type { Counts, Insights, Problem, Proposal } from "./schema.ts";

// The words in which the terminal, the HTML report and the screen give the same results. Code stands in backticks.

/** The answer to one of the first three questions about a log. */
export type Finding = {
  /** With `subject` and `outcome`, it is the filter for the calls behind the finding. */
  about: (typeof FACETS)[number];
  subject: string;
  outcome: "failed" | "rejected" | "blamed";
  sentence: string;
};

const VERBS = { failed: "fails", rejected: "is rejected" };
/** A parameter is a leading cause if it accounts for this share of what went wrong. */
const SIZEABLE = 0.1;

/** Which model fails most, which tool, and which parameter is a leading cause. Where nothing failed, rejections count. */
export function findingsOf(insights: Insights): Finding[] {
  const outcome = insights.failed > 0 ? "failed" : "rejected";
  const { models, tools, parameters } = insights;
  const [model, tool, parameter] = [models[0], tools[0], parameters[0]];
  const findings: Finding[] = [];
  if (model?.[outcome]) {
    const others = { calls: insights.calls - model.calls, hits: insights[outcome] - model[outcome] };
    const own = `${formatCount(model[outcome])} of its ${plural(model.calls, "call")} (${rateOf(model, outcome)})`;
    const sentence =
      others.calls > 0
        ? `\`${model.model}\` ${VERBS[outcome]} most: ${own}, against ${percent(others.hits / others.calls)} of the other models' ${formatCount(others.calls)}.`
        : `\`${model.model}\`, the only model, ${VERBS[outcome]} in ${own}.`;
    findings.push({ about: "model", subject: model.model, outcome, sentence });
  }
  if (tool?.[outcome]) {
    const all = plural(insights[outcome], outcome === "failed" ? "failure" : "rejection");
    const sentence = `\`${tool.tool}\` has ${formatCount(tool[outcome])} of the ${all}, which is ${rateOf(tool, outcome)} of its ${plural(tool.calls, "call")}.`;
    findings.push({ about: "tool", subject: tool.tool, outcome, sentence });
  }
  const fewest = Math.max(1, SIZEABLE * (insights.failed + insights.blocked));
  if (parameter && Math.max(parameter.blamed, parameter.excess) >= fewest) {
    const isNamed = parameter.blamed >= parameter.excess;
    const verb = outcome === "failed" ? "failed" : "were rejected";
    const rate = `${formatCount(parameter[outcome])} of the ${plural(parameter.calls, "call")} with it ${verb} (${rateOf(parameter, outcome)})`;
    const why = isNamed
      ? `${plural(parameter.blamed, "error or rejection names", "errors or rejections name")} it, and ${rate}`
      : `${rate}, against ${rateOf(insights, outcome)} of all calls`;
    const sentence = `\`${parameter.parameter}\` is a leading cause: ${why}.`;
    findings.push({
      about: "parameter",
      subject: parameter.parameter,
      outcome: isNamed ? "blamed" : outcome,
      sentence,
    });
  }
  return findings;
}

export const FACETS = ["model", "tool", "parameter"] as const;

/** The counts for each model, tool or parameter, under one `name`. */
export function rowsOf(insights: Insights, facet: (typeof FACETS)[number]): (Counts & { name: string })[] {
  if (facet === "model") return insights.models.map((row) => ({ ...row, name: row.model }));
  if (facet === "tool") return insights.tools.map((row) => ({ ...row, name: row.tool }));
  return insights.parameters.map((row) => ({ ...row, name: row.parameter }));
}

export function describeTotals(insights: Insights): string {
  const { conversations, calls, failed } = insights;
  const where = `in ${plural(conversations, "conversation")}`;
  if (calls === 0) return `No tool is called ${where}.`;
  return `${failed > 0 ? formatCount(failed) : "None"} of ${plural(calls, "call")} failed${failed > 0 ? ` (${rateOf(insights, "failed")})` : ""}, ${where}.`;
}

export function rateOf(counts: Counts, outcome: "failed" | "rejected"): string {
  return percent(counts[outcome] / Math.max(1, counts.calls));
}

/** What the gates would do with the calls, beside what their tools answered. */
export function describeVerdicts(all: Counts): string {
  const { rejected, caught, blocked, worked, repaired, missed, unchecked } = all;
  const counts = {
    "that failed": caught,
    "that worked (harm prevented, or a false alarm)": worked,
    "with no result": blocked - worked,
  };
  const kinds = Object.entries(counts).filter(([, count]) => count > 0);
  const listed = kinds.map(([kind, count]) => `${formatCount(count)} ${kind}`).join(", ");
  const which = kinds.length > 1 ? `: ${listed}` : ` ${kinds[0]?.[0]}`;
  return [
    rejected > 0 ? `The gates reject ${plural(rejected, "call")}${which}.` : "The gates reject no call.",
    repaired > 0 && `They repair ${plural(repaired, "call")}.`,
    missed > 0 && `${plural(missed, "failed call passes", "failed calls pass")} them.`,
    unchecked > 0 && `Names went unchecked in ${plural(unchecked, "call")}, for lack of tool definitions.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Where a problem lies: its tool, and its parameter if one is named. */
export function placeOfProblem({ tool, parameter }: Problem): string {
  return parameter === null ? `\`${tool}\`` : `\`${tool}\` at \`${parameter}\``;
}

/** What goes wrong: an error's text, or the gate with its code or rule. */
export function kindOfProblem({ gate, kind, rule }: Problem): string {
  if (gate === null) return kind;
  return `Rejected by ${rule === undefined ? `the ${gate} gate` : `the rule '${rule}'`}: ${kind.replaceAll("-", " ")}`;
}

export function describeSuspect({ suspect, tool }: Problem): string | undefined {
  if (!suspect) return undefined;
  const { parameter, share, shareOfOthers } = suspect;
  return `${percent(share)} of these calls pass \`${parameter}\`, and ${percent(shareOfOthers)} of the other calls of \`${tool}\` do.`;
}

/** What the model did next. */
export function describeAftermath({ calls, recovered, repeated }: Counts): string {
  return `The model recovered after ${formatCount(recovered)} of ${formatCount(calls)}, and sent the same call again after ${formatCount(repeated)}.`;
}

export const NO_PROPOSALS =
  "These calls support no change: no pattern in the arguments nearly always fails, in enough conversations.";

export function describeTrial({ kind, trial }: Proposal): string {
  const { calls, failed, caught, blocked, worked, repaired } = trial;
  const gain =
    kind === "alias"
      ? `mends ${plural(repaired, "wrong name")}`
      : `catches ${formatCount(caught)} of the ${plural(failed, "failure")}`;
  const unanswered = blocked > worked ? ` and ${formatCount(blocked - worked)} with no result` : "";
  return `Tried on ${plural(calls, "call")} that it was not mined from, it ${gain}, and blocks ${worked === 0 ? "none" : formatCount(worked)} that worked${unanswered}.`;
}
