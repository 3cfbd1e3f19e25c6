import { capitalize, plural } from "../base/text.ts";
import type { Message } from "../conversation/message.ts";
import { attemptsOf, countInjections, countRejections } from "../events/attempts.ts";
import { withChecks } from "../events/gate-states.ts";
import type { Model } from "../events/model.ts";
import { isObserved, isTranscript, observedNote, proxyLabel } from "../events/origin.ts";
import type { EventOf, TimedEvent } from "../events/schema.ts";
import { type Attempt, type Step, type Timeline, timelineOf } from "../events/timeline.ts";
import { resolvePolicy } from "../validator/policy.ts";
import type { RunConfig } from "../workspace/schema.ts";
import { callRow, injectedLabel, MOCKED } from "./call-row.ts";
import { deriveChecks } from "./derive-checks.ts";
import { intentRow } from "./intent-row.ts";
import type { ModeReport } from "./mode-report.ts";
import { type Label, label, list, prose, type Row, type Section, text } from "./sections.ts";

/** The content of an exported run. The Markdown and HTML exports both render it, so they say the same. */
export type Outline = {
  prompt: string;
  labels: Label[];
  /** Of those, the one that names the model. */
  source?: Label;
  facts: string[];
  notes: string[];
  rows: Row[];
  conditions: Section[];
};

type Run = { events: TimedEvent[]; config: Pick<RunConfig, "tools" | "intents" | "rules" | "instructions"> };

const MOST_TOOLS = 200;

export function outlineOf({ events: stored, config }: Run, report: ModeReport): Outline {
  const events = withChecks(stored, deriveChecks(stored, config.tools));
  const timeline = timelineOf(events);
  const { start, intent, end, status, steps } = timeline;
  if (!start) throw new Error("A run starts with `run-started`");
  const { model, fault, policy } = start;

  const names = config.tools.slice(0, MOST_TOOLS).map(({ name }) => name);
  const unnamed = config.tools.length - names.length;
  const carried = intent?.carried ? " (kept from the previous message)" : "";
  return {
    prompt: start.prompt,
    labels: [
      label(
        end ? capitalize(status) : "Exported before it ended",
        status === "completed" ? "ok" : status === "failed" ? "bad" : "neutral",
      ),
      ...(start.proxy ? [label(proxyLabel(start.proxy), "accent")] : []),
      modelLabel(model),
      ...(fault && countInjections(timeline) > 0 ? [injectedLabel(fault)] : []),
      ...(attemptsOf(timeline).some(({ outcome }) => outcome?.mocked) ? [MOCKED] : []),
      ...(intent?.intent ? [label(`Intent: ${intent.intent}${carried}`, "accent")] : []),
    ],
    source: modelLabel(model),
    facts: [
      `${start.mode} mode`,
      plural(steps.length, "step"),
      plural(countRejections(timeline), "rejection"),
      `${isTranscript(model) ? "imported " : ""}${new Date(start.at).toISOString().replace(/T(\d+:\d+).*/, " $1 UTC")}`,
    ],
    notes: isObserved(start) ? [observedNote(start)] : [],
    rows: rowsOf(events, timeline, report),
    conditions: [
      ...text(
        `Catalog: ${plural(config.tools.length, "tool")}`,
        names.join(", ") + (unnamed > 0 ? `, and ${unnamed} more` : ""),
        true,
      ),
      ...list(
        "Intent rules",
        config.intents.map(
          ({ name, allowedTools }) => `${name} allows ${allowedTools.join(", ") || "nothing"}`,
        ),
      ).map((section) => ({ ...section, isFolded: true })),
      ...list(
        "Call rules",
        (config.rules ?? []).map(
          ({ name, tools, when, action, message }) =>
            `${name}: ${action} on ${tools.join(", ")} when ${when}${message ? ` (${message})` : ""}`,
        ),
      ).map((section) => ({ ...section, isFolded: true })),
      ...text("Policy", resolvePolicyBriefly(policy), true),
      ...text("Instructions", config.instructions, true),
    ],
  };
}

/** The messages that came with a request, and that no run of its conversation holds. */
export function outlineOfHistory(messages: readonly Message[]): Outline {
  const row = (title: string, sections: Section[], name?: string): Row => ({
    title,
    name,
    tone: "neutral",
    labels: [],
    sections,
  });
  const rows = messages.flatMap((message) => {
    if (message.role === "system") return row("System", text("Instructions", message.text, true));
    if (message.role === "user") return row("User", text("Message", message.text));
    if (message.role === "tool") return row("Tool", text("Result", message.text));
    return [
      ...(message.text ? [row("Model", prose("Reply", message.text))] : []),
      ...message.calls.map((call) => row("Call", text("Arguments", call.arguments), call.name)),
    ];
  });
  const notes = ["These messages came with the request. They are shown as they were sent, without verdicts."];
  return { prompt: "Earlier messages", labels: [], facts: [], notes, rows, conditions: [] };
}

/** The defaults are spelled out, since they may differ in the reader's release. Only edited templates are shown. */
function resolvePolicyBriefly(policy: EventOf<"run-started">["policy"]) {
  return { ...resolvePolicy(policy), templates: policy.templates };
}

function modelLabel(model: Model): Label {
  if ("id" in model) return label(model.id);
  if (model.provider === "simulated") return label("Simulated model", "warn");
  return model.transcript
    ? label(`Transcript of ${model.transcript.model ?? "an agent"}`, "accent")
    : label("Played by hand", "warn");
}

function rowsOf(events: readonly TimedEvent[], timeline: Timeline, { rowFor }: ModeReport): Row[] {
  const { gates } = resolvePolicy(timeline.start?.policy);
  const steps = new Map(timeline.steps.map((step) => [step.number, step]));
  const attempts = new Map(attemptsOf(timeline).map((attempt) => [attempt.proposed, attempt]));
  const byCall = new Map<string | undefined, { attempt: Attempt; row: Row }>();
  let rejectedReply: Row | undefined;

  function rowOf(event: TimedEvent): Row | undefined {
    switch (event.type) {
      case "intent-classified":
        return intentRow(event);
      case "step-started": {
        const step = steps.get(event.step);
        const row = step && { ...stepRow(step, timeline), answers: rejectedReply };
        rejectedReply = undefined;
        return row;
      }
      case "call-proposed": {
        const attempt = attempts.get(event) ?? { proposed: event };
        // The agent of a transcript was never told of a rejection, so it did not retry one.
        const failed = isObserved(timeline.start) ? undefined : byCall.get(event.retryOf);
        const row = { ...callRow(attempt, gates, timeline, failed?.attempt), answers: failed?.row };
        byCall.set(event.callId, { attempt, row });
        return row;
      }
      case "reply-rejected":
        rejectedReply = {
          title: `Reply ${event.step}`,
          tone: "bad",
          labels: [label(`Rejected: ${event.code}`, "bad")],
          sections: text("Feedback to the model", event.feedback),
        };
        return rejectedReply;
      case "approval-granted":
      case "approval-denied": {
        const state = event.type === "approval-granted" ? label("Approved", "ok") : label("Denied");
        return event.callId === undefined
          ? { title: "Mission", tone: state.tone, labels: [state], sections: [] }
          : undefined;
      }
      case "run-ended": {
        const tone = event.status === "failed" ? "bad" : "neutral";
        return event.message
          ? { title: "End", tone, labels: [label(event.reason, tone)], sections: text("Why", event.message) }
          : undefined;
      }
      default:
        return rowFor?.(event);
    }
  }
  return events.flatMap((event) => rowOf(event) ?? []);
}

function stepRow({ number, reasoning, text: reply, retries, end, attempts }: Step, { start }: Timeline): Row {
  const finished = end?.type === "step-finished" ? end : undefined;
  const isAnswer = finished && attempts.length === 0 && start?.mode === "chat";
  const isSource = start?.mode === "code" || start?.mode === "workflow";
  const errors = [...retries, ...(end?.type === "model-failed" ? [end] : [])].map(
    ({ error }) => error.message,
  );
  return {
    title: isAnswer ? "Answer" : `Step ${number}`,
    tone: end?.type === "model-failed" ? "bad" : "neutral",
    labels: finished?.injected ? [injectedLabel(finished.injected)] : [],
    sections: [
      ...list("Failed requests", errors),
      ...prose("Reasoning", reasoning, true),
      ...(isSource ? text : prose)("Reply", reply),
      ...text("Before the fault", finished?.injected?.original, true),
    ],
  };
}
