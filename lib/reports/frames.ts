import { asksApproval } from "../events/findings.ts";
import { isObserved } from "../events/origin.ts";
import { asRead } from "../events/outcome.ts";
import type { RunEvent } from "../events/schema.ts";
import type { Actor, Arrow, ModeReport } from "./mode-report.ts";

/** One frame of a replay: an event, and its arrow in the sequence diagram. */
export type Frame = Required<Arrow> & { event: RunEvent };

/** The frames of a run's replay. An event without an arrow gets none. */
export function framesOf(events: readonly RunEvent[], { arrowFor }: ModeReport): Frame[] {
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
        return arrow("prompt", "user", "model", event.prompt, "The user asks");
      case "intent-classified": {
        if (event.allowedTools === null) return undefined;
        if (event.problem)
          return arrow(
            "intent",
            "validator",
            "validator",
            "intent: unknown",
            "The intent could not be told",
            "bad",
          );
        const headline = `The message has ${event.intent ? `the intent \`${event.intent}\`` : "no intent"}`;
        return arrow("intent", "validator", "validator", `intent: ${event.intent ?? "none"}`, headline);
      }
      case "step-finished":
        if (calling.has(event.step)) return undefined;
        return arrow("answer", "model", "user", "answer", "The model answers");
      case "model-failed":
        return arrow("failure", "model", "user", event.error.code, "The model could not answer", "bad");
      case "call-proposed": {
        const name = event.name || "(no name)";
        const headline = event.retryOf ? `The model tries \`${event.name}\`` : `A call to \`${name}\``;
        return arrow("proposal", "model", "validator", name, headline);
      }
      case "call-rejected": {
        if (asksApproval(event)) {
          const headline = `The rule \`${event.rule}\` would have held \`${event.name}\` for approval`;
          return arrow("approval", "validator", "validator", "would ask", headline);
        }
        const headline = `The ${event.gate} gate ${isOnlyObserved ? "would have rejected" : "rejects"} \`${event.name}\``;
        return isOnlyObserved
          ? arrow("rejection", "validator", "validator", "would reject", headline, "bad")
          : arrow("rejection", "validator", listener(event), `${event.gate} gate: no`, headline, "bad");
      }
      case "reply-rejected":
        return arrow("rejection", "validator", listener(event), event.code, "The reply is rejected", "bad");
      case "approval-requested":
        return arrow("approval", "validator", "user", "approve?", "Nothing runs until the user approves");
      case "approval-granted":
        return arrow("decision", "user", "validator", "approved", "The user approves", "good");
      case "approval-denied":
        return event.timedOut
          ? arrow("decision", "user", "validator", "no answer", "Nobody answers in time")
          : arrow("decision", "user", "validator", "denied", "The user says no");
      case "tool-started": {
        const headline = `\`${event.name}\` has passed the gates, and runs`;
        return isOnlyObserved
          ? undefined
          : arrow("execution", "validator", "tool", event.name, headline, "good");
      }
      case "tool-succeeded": {
        const label = event.mocked ? "mocked result" : "result";
        const headline = isOnlyObserved
          ? `What the agent got back from \`${event.name}\``
          : `\`${event.name}\` returns`;
        return arrow("result", "tool", listener(event), label, headline, "good");
      }
      case "tool-failed": {
        const label = event.timedOut ? "time-out" : "error";
        return arrow("failure", "tool", listener(event), label, `\`${event.name}\` fails`, "bad");
      }
      case "run-ended": {
        const tone = event.status === "completed" ? "good" : event.status === "failed" ? "bad" : "plain";
        const headline =
          event.reason === "forwarded"
            ? "The agent gets the reply, and runs its calls"
            : `The run ends as ${event.status}`;
        return arrow("end", "user", "user", event.status, headline, tone);
      }
      default:
        return undefined;
    }
  }

  return events.map(asRead).flatMap((event) => {
    const shown = arrowFor ? arrowFor(event, usualArrow(event), first) : usualArrow(event);
    return shown ? { tone: "plain", ...shown, event } : [];
  });
}

function arrow(
  kind: Arrow["kind"],
  from: Actor,
  to: Actor,
  label: string,
  headline: string,
  tone: Arrow["tone"] = "plain",
): Arrow {
  return { kind, from, to, label, headline, tone };
}
