import { type ModeReport, writtenProposal } from "../../reports/mode-report.ts";
import { label, list, type Row, scores } from "../../reports/sections.ts";
import type { WorkflowReport } from "./check/schema.ts";

export const workflowReport: ModeReport = {
  rowFor: (event) => (event.type === "workflow-checked" ? workflowRow(event) : undefined),
  arrowFor: (event, usual) => (event.type === "step-finished" ? writtenProposal("a workflow") : usual),
  missesIn(event) {
    if (event.type !== "workflow-checked") return [];
    return event.problems.flatMap(({ code, node = -1 }) => {
      const invented = code === "unknown-tool" || code === "unknown-toolkit" ? event.nodes[node] : undefined;
      return invented ? { gate: "name", name: `${invented.toolkit}.${invented.slug}` } : [];
    });
  },
};

function workflowRow({ ok, nodes, errors, problems, repairs, warnings }: WorkflowReport): Row {
  const state = ok ? label("Valid", "ok") : label("Rejected", "bad");
  const names = nodes.map(({ toolkit, slug }) => `${toolkit}.${slug}`);
  const steps = nodes.map(({ kind, id, after }, index) => {
    const waits = after.map((other) => nodes[other]?.id).join(", ");
    return `${id}: ${kind} ${names[index]}${waits && `, after ${waits}`}`;
  });
  return {
    title: "Workflow check",
    tone: state.tone,
    labels: [state],
    sections: [
      ...list("Triggers and actions", steps),
      ...list("Problems", errors),
      ...problems.flatMap(({ node = -1, ranking, suggestions = [] }) =>
        scores(`Closest to ${names[node] ?? "the name"}`, ranking, suggestions.length),
      ),
      ...list("Repairs", repairs),
      ...list("Warnings", warnings),
    ],
  };
}
