import { stringifyExact } from "../base/json/exact.ts";
import { clip } from "../base/text.ts";
import type { Scores } from "../events/findings.ts";
import type { GateState } from "../events/gate-states.ts";
import type { IntentExplanation, Issue } from "../validator/schema.ts";
import type { Gate } from "../validator/vocabulary.ts";

export type Tone = "neutral" | "accent" | "ok" | "warn" | "bad";
export type Label = { text: string; tone: Tone };

export type Section = { title: string; isFolded?: boolean } & (
  | { kind: "text"; text: string; isMarkdown?: boolean }
  | { kind: "list"; items: string[] }
  /** The first `suggested` candidates were sent to the model. Known values have no `scorer`. */
  | { kind: "scores"; ranking: Scores; suggested: number }
  /** With `wins`, the first rule's score gave the message its intent. */
  | ({ kind: "intents"; wins: boolean } & Pick<IntentExplanation, "matcher" | "threshold" | "scores">)
);

/** A line of an exported timeline. */
export type Row = {
  title: string;
  /** The name of a call. */
  name?: string;
  tone: Tone;
  labels: Label[];
  gates?: [Gate, GateState][];
  /** The row of the failure that this one answers. */
  answers?: Row;
  sections: Section[];
};

const LONGEST_TEXT = 20_000;
const FEWEST_SCORES = 5;

export const GATE_MARKS: Record<GateState, string> = {
  passed: "✓",
  failed: "✗",
  "not reached": "–",
  off: "⊘",
  "nothing to check": "◌",
  "not recorded": "?",
  "could not check": "!",
  "asks for approval": "‖",
};

export function label(text: string, tone: Tone = "neutral"): Label {
  return { text, tone };
}

/** A text section, or none when the value is missing or empty. */
export function text(title: string, value: unknown, isFolded = false): Section[] {
  if (value === undefined || value === "") return [];
  const whole = typeof value === "string" ? value : stringifyExact(value, 2);
  const shown = clip(whole, LONGEST_TEXT);
  const note = shown === whole ? "" : " (shortened; the JSON export has all of it)";
  return [{ kind: "text", title: title + note, text: shown, isFolded }];
}

/** A text section that a model wrote in Markdown. */
export function prose(title: string, value: string, isFolded = false): Section[] {
  return text(title, value, isFolded).map((section) => ({ ...section, isMarkdown: true }));
}

export function list(title: string, entries: readonly (string | Partial<Issue>)[]): Section[] {
  const items = entries.map((entry) =>
    typeof entry === "string" ? entry : [entry.path, entry.message].filter(Boolean).join(": "),
  );
  return items.length > 0 ? [{ kind: "list", title, items }] : [];
}

export function scores(title: string, ranking: Scores | undefined, suggestions: number): Section[] {
  if (!ranking?.candidates.length) return [];
  const suggested = ranking.withheld ? 0 : suggestions;
  const candidates = ranking.candidates.slice(0, Math.max(FEWEST_SCORES, suggested + 1));
  return [{ kind: "scores", title, ranking: { ...ranking, candidates }, suggested }];
}
