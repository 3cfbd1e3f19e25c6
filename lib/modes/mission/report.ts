import { MOCKED } from "../../reports/call-row.ts";
import type { ModeReport } from "../../reports/mode-report.ts";
import { label, list, text } from "../../reports/sections.ts";
import { asksModel, selectorOf } from "./vocabulary.ts";

export const missionReport: ModeReport = {
  rowFor(event) {
    switch (event.type) {
      case "tool-selected": {
        const matches = event.candidates.map(({ name, confidence }) => `${name}: ${confidence.toFixed(2)}`);
        const labels = event.selected ? [] : [label("No tool", "warn")];
        return {
          title: "Selection",
          name: event.selected?.name,
          tone: "neutral",
          labels,
          sections: list("Word matcher's scores", matches),
        };
      }
      case "mission-executed": {
        const { record } = event;
        const labels = [
          label(record.outcome),
          ...(record.forced ? [label("Forced tool", "warn")] : []),
          ...(record.mocked ? [MOCKED] : []),
        ];
        return { title: "Audit record", tone: "neutral", labels, sections: text("Record", record, true) };
      }
      default:
        return undefined;
    }
  },
  arrowFor(event, usual, start) {
    if (usual && event.type === "run-started")
      return { ...usual, to: "validator", headline: "The user proposes an objective" };
    // The tool may be forced, or chosen by the word matcher, and then no model takes part.
    if (usual && event.type === "call-proposed" && !asksModel(selectorOf(start)))
      return { ...usual, from: "validator" };
    return usual;
  },
};
