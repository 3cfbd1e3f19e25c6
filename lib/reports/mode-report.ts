import type { EventOf, NewEvent } from "../events/schema.ts";
import type { Gate } from "../validator/vocabulary.ts";
import type { Row } from "./sections.ts";

export const ACTORS = ["user", "model", "validator", "tool"] as const;
export type Actor = (typeof ACTORS)[number];

type ArrowKind =
  | "prompt"
  | "intent"
  | "proposal"
  | "rejection"
  | "approval"
  | "decision"
  | "execution"
  | "result"
  | "failure"
  | "fallback"
  | "answer"
  | "end";

/** One message between two parties of a run, or something that one of them does alone. */
export type Arrow = {
  kind: ArrowKind;
  from: Actor;
  to: Actor;
  /** A few words, to stand on the arrow. */
  label: string;
  /** What happens, as a sentence. */
  headline: string;
  tone?: "plain" | "good" | "bad";
};

/** What a mode adds to the reports of its runs. */
export type ModeReport = {
  /** The row in an export for one of the mode's own events. */
  rowFor?(event: NewEvent): Row | undefined;
  /** An event's arrow in a replay. `usual` is the one that it would have in a chat. */
  arrowFor?(event: NewEvent, usual: Arrow | undefined, start: EventOf<"run-started">): Arrow | undefined;
  /** The wrong names in one of the mode's own events, by which a search finds the run. */
  missesIn?(event: NewEvent): { gate: Gate; name: string }[];
};

/** The arrow of a reply whose text is the proposal. `asked` is what the model was asked for, such as "code". */
export function writtenProposal(asked: string): Arrow {
  const headline = `The model is asked for ${asked}, and replies`;
  return { kind: "proposal", from: "model", to: "validator", label: asked, headline };
}
