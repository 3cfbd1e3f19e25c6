import type { EventOf, ModeEvent } from "../../events/schema.ts";
import { MOCKED } from "./call-row.ts";
import { label, list, type Row, scores, text } from "./parts.ts";

/** What a mode's own event adds to an export. Those that only hand work over add nothing. */
export function modeRow(event: ModeEvent): Row | undefined {
  switch (event.type) {
    case "workflow-checked":
      return workflowRow(event);
    case "tool-selected": {
      const matches = event.candidates.map(({ name, confidence }) => `${name}: ${confidence.toFixed(2)}`);
      const labels = event.selected ? [] : [label("No tool", "warn")];
      return {
        title: "Selection",
        name: event.selected?.name,
        tone: "neutral",
        labels,
        parts: list("Word matcher's scores", matches),
      };
    }
    case "mission-executed": {
      const { record } = event;
      const labels = [
        label(record.outcome),
        ...(record.forced ? [label("Forced tool", "warn")] : []),
        ...(record.mocked ? [MOCKED] : []),
      ];
      return { title: "Audit record", tone: "neutral", labels, parts: text("Record", record, true) };
    }
    case "import-rejected": {
      const parts = [
        ...scores("Closest tools", event.ranking, event.suggestions.length),
        ...text("Verdict", event.feedback),
      ];
      return { title: "Import", name: event.name, tone: "bad", labels: [label("Rejected", "bad")], parts };
    }
    case "code-output":
      return { title: "Output", tone: "neutral", labels: [], parts: text(event.stream, event.text) };
    case "code-finished": {
      const state = event.result ? label("Finished", "ok") : label("Failed", "bad");
      const findings = event.findings.map(({ line, message }) =>
        line ? `Line ${line}: ${message}` : message,
      );
      return {
        title: "Code",
        tone: state.tone,
        labels: [state],
        parts: [...list("Findings", findings), ...text("Result", event.result?.text)],
      };
    }
    case "code-fallback":
      return {
        title: "Fallback",
        tone: "warn",
        labels: [label("Answered from the catalog, not by the model", "warn")],
        parts: [...text("Why", event.why), ...text("Answer", event.listing)],
      };
    default:
      return undefined;
  }
}

function workflowRow({ ok, nodes, errors, problems, repairs, warnings }: EventOf<"workflow-checked">): Row {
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
    parts: [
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
