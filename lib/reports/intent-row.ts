import { explainMatch, winnerByScore } from "../events/intent-text.ts";
import type { EventOf } from "../events/schema.ts";
import { label, type Row, text } from "./sections.ts";

/** The scores of a run's message, or why it has none. Rules without examples leave nothing to show. */
export function intentRow(event: EventOf<"intent-classified">): Row | undefined {
  const { intent, match, problem } = event;
  if (problem)
    return {
      title: "Intent",
      tone: "bad",
      labels: [label("Unknown", "bad")],
      sections: text("Why", problem),
    };
  if (!match) return undefined;
  const { matcher, threshold, scores, considered } = match;
  const title = scores.length < considered ? `The best ${scores.length} scores of ${considered}` : "Scores";
  const wins = winnerByScore(event) !== null;
  return {
    title: "Intent",
    tone: "neutral",
    labels: [label(intent ?? "None", intent ? "accent" : "neutral")],
    sections: [
      ...text("Why", explainMatch(event)),
      { kind: "intents", title, matcher, threshold, scores, wins },
    ],
  };
}
