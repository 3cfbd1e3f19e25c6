import { asksModel, selectorOf } from "./modes/mission-vocabulary.ts";
import { isObserved } from "./origin.ts";
import type { RunEvent } from "./schema.ts";

export const ACTORS = ["user", "model", "validator", "tool"] as const;
export type Actor = (typeof ACTORS)[number];

export type BeatKind =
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
export type Beat = {
  kind: BeatKind;
  from: Actor;
  to: Actor;
  /** A few words, for an arrow. */
  label: string;
  /** What happens, as a sentence. */
  headline: string;
  tone: "plain" | "good" | "bad";
  event: RunEvent;
};

type Telling = Omit<Beat, "event" | "tone"> & Partial<Pick<Beat, "tone">>;

/** A run as a story: the events worth a step of a replay, each with who says what to whom. */
export function beatsOf(events: readonly RunEvent[]): Beat[] {
  const [first] = events;
  const mode = first?.type === "run-started" ? first.mode : "chat";
  // A mission's tool may be forced, or chosen by the word matcher, and then no model takes part.
  const proposer =
    first?.type === "run-started" && mode === "mission" && !asksModel(selectorOf(first))
      ? "validator"
      : "model";
  const isOnlyObserved = first?.type === "run-started" && isObserved(first);
  const calling = new Set(events.flatMap((event) => (event.type === "call-proposed" ? event.step : [])));
  // The user is told of a failure that ends the run; the model, of one that it may recover from.
  const lastStep = events.findLast((event) => event.type === "step-started")?.seq ?? 0;
  const listener = ({ seq }: RunEvent): Actor =>
    seq < lastStep || mode === "code" || isOnlyObserved ? "model" : "user";

  function tell(event: RunEvent): Telling | undefined {
    switch (event.type) {
      case "run-started": {
        const isMission = mode === "mission";
        return {
          kind: "prompt",
          from: "user",
          to: isMission ? "validator" : "model",
          label: event.prompt,
          headline: isMission ? "The user proposes an objective" : "The user asks",
        };
      }
      case "intent-classified":
        if (event.allowedTools === null) return undefined;
        return {
          kind: "intent",
          from: "validator",
          to: "validator",
          label: `intent: ${event.intent ?? "none"}`,
          headline: event.intent
            ? `The message has the intent \`${event.intent}\``
            : "The message has no intent",
        };
      case "step-finished":
        if (mode === "workflow" || mode === "code") {
          const label = mode === "code" ? "code" : "a workflow";
          return {
            kind: "proposal",
            from: "model",
            to: "validator",
            label,
            headline: `The model is asked for ${label}, and replies`,
          };
        }
        return calling.has(event.step)
          ? undefined
          : { kind: "answer", from: "model", to: "user", label: "answer", headline: "The model answers" };
      case "model-failed":
        return {
          kind: "failure",
          from: "model",
          to: "user",
          tone: "bad",
          label: event.error.code,
          headline: "The model could not answer",
        };
      case "call-proposed":
        return {
          kind: "proposal",
          from: proposer,
          to: "validator",
          label: event.name || "(no name)",
          headline: event.retryOf
            ? `The model tries \`${event.name}\``
            : `A call to \`${event.name || "(no name)"}\``,
        };
      case "call-rejected":
        if (isOnlyObserved) {
          const headline = `The ${event.gate} gate would have rejected \`${event.name}\``;
          return {
            kind: "rejection",
            from: "validator",
            to: "validator",
            tone: "bad",
            label: "would reject",
            headline,
          };
        }
        return {
          kind: "rejection",
          from: "validator",
          to: listener(event),
          tone: "bad",
          label: `${event.gate} gate: no`,
          headline: `The ${event.gate} gate rejects \`${event.name}\``,
        };
      case "reply-rejected":
        return {
          kind: "rejection",
          from: "validator",
          to: listener(event),
          tone: "bad",
          label: event.code,
          headline: "The reply is rejected",
        };
      case "approval-requested":
        return {
          kind: "approval",
          from: "validator",
          to: "user",
          label: "approve?",
          headline: "Nothing runs until the user approves",
        };
      case "approval-granted":
        return {
          kind: "decision",
          from: "user",
          to: "validator",
          tone: "good",
          label: "approved",
          headline: "The user approves",
        };
      case "approval-denied":
        return {
          kind: "decision",
          from: "user",
          to: "validator",
          label: "denied",
          headline: "The user says no",
        };
      case "tool-started":
        if (isOnlyObserved) return undefined;
        return {
          kind: "execution",
          from: "validator",
          to: "tool",
          tone: "good",
          label: event.name,
          headline: `\`${event.name}\` has passed the gates, and runs`,
        };
      case "tool-succeeded":
        return {
          kind: "result",
          from: "tool",
          to: listener(event),
          tone: "good",
          label: event.mocked ? "mocked result" : "result",
          headline: isOnlyObserved
            ? `What the agent got back from \`${event.name}\``
            : `\`${event.name}\` returns`,
        };
      case "tool-failed":
        return {
          kind: "failure",
          from: "tool",
          to: listener(event),
          tone: "bad",
          label: event.timedOut ? "time-out" : "error",
          headline: `\`${event.name}\` fails`,
        };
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
      case "run-ended": {
        const tone = event.status === "completed" ? "good" : event.status === "failed" ? "bad" : "plain";
        return {
          kind: "end",
          from: "user",
          to: "user",
          tone,
          label: event.status,
          headline:
            event.reason === "forwarded"
              ? "The agent gets the reply, and runs its calls"
              : `The run ends as ${event.status}`,
        };
      }
      default:
        return undefined;
    }
  }

  return events.flatMap((event) => {
    const telling = tell(event);
    return telling ? { tone: "plain", ...telling, event } : [];
  });
}
