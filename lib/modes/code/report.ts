import { type ModeReport, writtenProposal } from "../../reports/mode-report.ts";
import { label, list, scores, text } from "../../reports/sections.ts";

export const codeReport: ModeReport = {
  rowFor(event) {
    switch (event.type) {
      case "import-rejected": {
        const sections = [
          ...scores("Closest tools", event.ranking, event.suggestions.length),
          ...text("Verdict", event.feedback),
        ];
        return {
          title: "Import",
          name: event.name,
          tone: "bad",
          labels: [label("Rejected", "bad")],
          sections,
        };
      }
      case "code-output":
        return { title: "Output", tone: "neutral", labels: [], sections: text(event.stream, event.text) };
      case "code-finished": {
        const state = event.result ? label("Finished", "ok") : label("Failed", "bad");
        const findings = event.findings.map(({ line, message }) =>
          line ? `Line ${line}: ${message}` : message,
        );
        return {
          title: "Code",
          tone: state.tone,
          labels: [state],
          sections: [...list("Findings", findings), ...text("Result", event.result?.text)],
        };
      }
      case "code-fallback":
        return {
          title: "Fallback",
          tone: "warn",
          labels: [label("Answered from the catalog, not by the model", "warn")],
          sections: [...text("Why", event.why), ...text("Answer", event.listing)],
        };
      default:
        return undefined;
    }
  },
  arrowFor(event, usual) {
    switch (event.type) {
      case "step-finished":
        return writtenProposal("code");
      // The model's code hears of these, even in the last step.
      case "call-rejected":
      case "reply-rejected":
      case "tool-succeeded":
      case "tool-failed":
        return usual && { ...usual, to: "model" };
      case "code-finished":
        return (
          event.result && {
            kind: "answer",
            from: "validator",
            to: "user",
            tone: "good",
            label: "_result",
            headline: "The code's result is captured",
          }
        );
      case "code-fallback":
        return {
          kind: "fallback",
          from: "validator",
          to: "user",
          label: "fallback listing",
          headline: "The catalog answers in place of the code",
        };
      default:
        return usual;
    }
  },
  missesIn: (event) => (event.type === "import-rejected" ? [event] : []),
};
