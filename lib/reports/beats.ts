import { isObserved } from "../events/origin.ts";
import type { RunEvent } from "../events/schema.ts";
import type { Actor, Arrow, ModeReport } from "./mode-report.ts";

/** A step of a replay. */
export type Beat = Required<Arrow> & { event: RunEvent };

/** A run as a story: the events worth a step of a replay, each with who says what to whom. */
export function beatsOf(events: readonly RunEvent[], { arrowFor }: ModeReport): Beat[] {
  const [first] = events;
  if (first?.type !== "run-started") return [];
  const isOnlyObserved = isObserved(first);
  const calling = new Set(events.flatMap((event) => (event.type === "call-proposed" ? event.step : [])));
  // The user is told of a failure that ends the run; the model, of one that it may recover from.
  const lastStep = events.findLast((event) => event.type === "step-started")?.seq ?? 0;
  const listener = ({ seq }: RunEvent): Actor => (seq < lastStep || isOnlyObserved ? "model" : "user");

  function usualArrow(event: RunEvent): Arrow | undefined {
    switch (event.type) {
      case "run-started":
        return { kind: "prompt", from: "user", to: "model", label: event.prompt, headline: "The user asks" };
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
          from: "model",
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
    const arrow = arrowFor ? arrowFor(event, usualArrow(event), first) : usualArrow(event);
    return arrow ? { tone: "plain", ...arrow, event } : [];
  });
}
