import { joinTexts } from "../conversation/message.ts";
import { asRead } from "./outcome.ts";
import type { EventOf, ModeEvent, NewEvent, TimedEvent } from "./schema.ts";
import type { RunStatus } from "./vocabulary.ts";
import { CODE_WAITS } from "./vocabulary.ts";

/** One call, with the event of each stage that it has reached. */
export type Attempt = {
  proposed: EventOf<"call-proposed">;
  verdict?: EventOf<"call-accepted" | "call-rejected">;
  approval?: EventOf<"approval-requested">;
  decision?: EventOf<"approval-granted" | "approval-denied">;
  started?: EventOf<"tool-started">;
  outcome?: EventOf<"tool-succeeded" | "tool-failed">;
};

/** One request to the model, its reply, and the calls in it. */
export type Step = {
  number: number;
  startedAt: number;
  text: string;
  reasoning: string;
  retries: EventOf<"model-retried">[];
  end?: EventOf<"step-finished" | "model-failed">;
  rejection?: EventOf<"reply-rejected">;
  attempts: Attempt[];
};

export type Timeline = {
  status: RunStatus;
  start?: EventOf<"run-started">;
  /** The approval of the run as a whole, which a mission needs, and its answer. */
  approval?: Attempt["approval"];
  decision?: Attempt["decision"];
  intent?: EventOf<"intent-classified">;
  steps: Step[];
  /** The events that only this run's mode has, in order. */
  modeEvents: ModeEvent[];
  end?: EventOf<"run-ended">;
  /** The time of the latest event. */
  lastAt: number;
};

export const EMPTY_TIMELINE: Timeline = { status: "running", steps: [], modeEvents: [], lastAt: 0 };

export function timelineOf(events: readonly TimedEvent[]): Timeline {
  return events.reduce(reduceTimeline, EMPTY_TIMELINE);
}

const WAITS = new Set(["approval-requested", "reply-requested", ...CODE_WAITS]);

/** The status of a run whose latest event this is. */
export function statusAfter(event: NewEvent): RunStatus {
  if (event.type === "run-ended") return event.status;
  return WAITS.has(event.type) ? "waiting" : "running";
}

/** The one reading of a run's events: the page, the loop and the metrics all use it. */
export function reduceTimeline(timeline: Timeline, event: TimedEvent): Timeline {
  return { ...timeline, ...changesFor(timeline, event), status: statusAfter(event), lastAt: event.at };
}

function changesFor({ steps, modeEvents }: Timeline, event: TimedEvent): Partial<Timeline> {
  // Steps follow one another, so every event belongs to the last.
  const inStep = (change: (step: Step) => Partial<Step>): Partial<Timeline> => {
    const step = steps.at(-1);
    return step ? { steps: [...steps.slice(0, -1), { ...step, ...change(step) }] } : {};
  };
  const inAttempt = (callId: string, change: Partial<Attempt>): Partial<Timeline> =>
    inStep(({ attempts }) => ({
      attempts: attempts.map((attempt) =>
        attempt.proposed.callId === callId ? { ...attempt, ...change } : attempt,
      ),
    }));
  const inAttemptOrRun = (callId: string | undefined, change: Pick<Attempt, "approval" | "decision">) =>
    callId === undefined ? change : inAttempt(callId, change);

  switch (event.type) {
    case "run-started":
      return { start: event };
    case "intent-classified":
      return { intent: event };
    case "step-started": {
      const step = {
        number: event.step,
        startedAt: event.at,
        text: "",
        reasoning: "",
        retries: [],
        attempts: [],
      };
      return { steps: [...steps, step] };
    }
    case "text-delta":
      return inStep(({ text }) => ({ text: text + event.text }));
    case "reasoning-delta":
      return inStep(({ reasoning }) => ({ reasoning: reasoning + event.text }));
    case "model-retried":
      return inStep(({ retries }) => ({ retries: [...retries, event] }));
    case "model-failed":
      return inStep(() => ({ end: event }));
    case "reply-requested":
      return {};
    case "step-finished": {
      const reasoning = joinTexts(event.reasoning);
      return inStep(() => ({ end: event, text: event.text, reasoning }));
    }
    case "reply-rejected":
      return inStep(() => ({ rejection: event }));
    case "call-proposed":
      return inStep(({ attempts }) => ({ attempts: [...attempts, { proposed: event }] }));
    case "call-accepted":
    case "call-rejected":
      return inAttempt(event.callId, { verdict: event });
    case "approval-requested":
      return inAttemptOrRun(event.callId, { approval: event });
    case "approval-granted":
    case "approval-denied":
      return inAttemptOrRun(event.callId, { decision: event });
    case "tool-started":
      return inAttempt(event.callId, { started: event });
    case "tool-succeeded":
    case "tool-failed":
      return inAttempt(event.callId, { outcome: asRead(event) });
    case "run-ended":
      return { end: event };
    default:
      return { modeEvents: [...modeEvents, event] };
  }
}

/** A mode's own events of one type, in order. */
export function modeEventsOf<Type extends ModeEvent["type"]>(
  { modeEvents }: Timeline,
  type: Type,
): EventOf<Type>[] {
  return modeEvents.filter((event) => event.type === type) as EventOf<Type>[];
}
