import { stringifyExact } from "../../base/json/exact.ts";
import { asText, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { clip } from "../../base/text.ts";
import { acceptanceOf, attemptsOf, rejectionOf, successOf } from "../../events/attempts.ts";
import type { EventOf } from "../../events/schema.ts";
import { type Attempt, modeEventsOf, type Timeline } from "../../events/timeline.ts";
import type { AuditRecord, MissionReply } from "./events.ts";
import { type MissionOutcome, selectorOf } from "./vocabulary.ts";

const SUMMARY_LENGTH = 200;

/** The record and the reply of a mission that was approved and has ended. Any other run has none. */
export function reportOf(id: string, timeline: Timeline): EventOf<"mission-executed"> | undefined {
  const { start, decision, intent, end } = timeline;
  if (start?.mode !== "mission" || decision?.type !== "approval-granted" || !end) return undefined;

  const [attempt] = attemptsOf(timeline);
  const selected = modeEventsOf(timeline, "tool-selected")[0]?.selected;
  const call = attempt && acceptanceOf(attempt)?.call;
  const tool = call?.name ?? selected?.name ?? attempt?.proposed.name ?? null;
  // An intent that could not be told says nothing about the selection.
  const allowed = intent?.problem ? null : (intent?.allowedTools ?? null);
  const success = attempt && successOf(attempt);
  const selector = selectorOf(start);
  const isCompleted = end.status === "completed";

  const findings = {
    mission_id: id,
    status: end.status,
    tool_used: tool,
    tool_confidence: selected?.confidence ?? null,
    intent: intent?.intent ?? null,
    allowed_tools: allowed,
    ...(success && { execution_result: success.result ?? null }),
    ...(!isCompleted && { error: errorOf(end, attempt) }),
  };
  const labels = {
    selector,
    simulated: selector === "simulated",
    injected: attempt?.proposed.injected !== undefined,
    forced: selector === "forced",
    mocked: attempt?.outcome?.mocked ?? false,
  };
  const record: AuditRecord = {
    event_type: "mission_executed",
    ...findings,
    ...(call && { tool_input: inputOf(call.arguments), tool_arguments: call.arguments }),
    tool_allowed: tool === null || allowed === null ? null : allowed.includes(tool),
    outcome: outcomeOf(end, attempt),
    objective: start.prompt,
    model: selector === "model" && "id" in start.model ? start.model.id : null,
    ...labels,
    timestamp: new Date(end.at).toISOString(),
  };
  const reply: MissionReply = {
    success: isCompleted,
    ...findings,
    ...(success && { result_summary: summaryOf(success) }),
    ...labels,
  };
  return { type: "mission-executed", reply, record, at: end.at };
}

function outcomeOf({ status, reason }: EventOf<"run-ended">, attempt: Attempt | undefined): MissionOutcome {
  if (status === "completed") return "succeeded";
  if (reason === "declined") return "denied";
  if (status !== "failed") return status;
  if (attempt && rejectionOf(attempt)?.code === "unknown-intent") return "error";
  if (reason === "aborted")
    return attempt && rejectionOf(attempt)?.gate === "intent" ? "mismatch" : "rejected";
  return reason === "no-selection" || reason === "tool-failed" ? reason : "error";
}

function errorOf({ status, reason, message }: EventOf<"run-ended">, attempt: Attempt | undefined): string {
  if (status === "failed" || reason === "declined") return message ?? reason;
  const cut = `The mission was ${status}`;
  if (attempt?.outcome) return `${cut} after its tool had run. It will not run again.`;
  return attempt?.started
    ? `${cut} while its tool was running, so the call may have taken effect. It will not run again.`
    : `${cut} before any tool ran. It will not run again.`;
}

function inputOf(args: JsonObject): string {
  const [only, ...others] = Object.values(args);
  return typeof only === "string" && others.length === 0 ? only : stringifyExact(args);
}

function summaryOf({ name, result = null }: EventOf<"tool-succeeded">): string {
  if (isJsonObject(result) && typeof result.expression === "string" && typeof result.result === "number") {
    const expression = clip(result.expression, SUMMARY_LENGTH).replace(/ ?([-+*/^]) ?/g, "$1");
    return `Calculated: ${expression} = ${result.result}`;
  }
  return `${name}: ${clip(asText(result), SUMMARY_LENGTH)}`;
}
