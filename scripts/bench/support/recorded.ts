import type { RunRecord } from "../../../lib/contract/run-file.ts";
import type { TimedEvent } from "../../../lib/events/schema.ts";
import { judge } from "../../../lib/guard/judge.ts";
import { createValidator } from "../../../lib/validator/index.ts";
import type { RunConfig } from "../../../lib/workspace/schema.ts";
import { ARGUMENTS, catalogOf } from "./catalog.ts";

// Events as the loop records them, for runs that are too many or too long to wait for.

export const CONFIG: RunConfig = {
  tools: catalogOf(50),
  intents: [],
  policy: {},
  instructions: "",
  files: {},
  mcpServers: [],
};

const validator = createValidator(CONFIG);
const now = () => ({ at: Date.now() });

export function started(prompt: string): Extract<TimedEvent, { type: "run-started" }> {
  return {
    type: "run-started",
    prompt,
    mode: "chat",
    model: { provider: "simulated" },
    policy: {},
    ...now(),
  };
}

export function ended(): Extract<TimedEvent, { type: "run-ended" }> {
  return { type: "run-ended", status: "completed", reason: "answered", ...now() };
}

export function stepOf(step: number, text = ""): [started: TimedEvent, finished: TimedEvent] {
  return [
    { type: "step-started", step, ...now() },
    { type: "step-finished", step, text, reasoning: [], finishReason: "stop", usage: {}, ...now() },
  ];
}

/** The name of one of the tools, or with `isWrong` a slip in it. */
export function nameAt(place: number, isWrong = false): string {
  const name = CONFIG.tools[place % CONFIG.tools.length]?.name ?? "";
  return isWrong ? name.slice(0, -1) : name;
}

/** A call, the validator's verdict on it, and its result if it passes. */
export function callOf(step: number, callId: string, name: string): TimedEvent[] {
  const call = { callId, name, ...now() };
  const proposed = { type: "call-proposed", step, arguments: JSON.stringify(ARGUMENTS), ...call } as const;
  const { verdict, ranking } = judge(validator, proposed, {});
  if (!verdict.ok) return [proposed, { type: "call-rejected", ...call, ...verdict, ranking }];
  return [
    proposed,
    { type: "call-accepted", callId, ...verdict, ...now() },
    { type: "tool-started", ...call },
    { type: "tool-succeeded", result: { found: 3 }, mocked: true, ...call },
  ];
}

/** An open run of about `count` events, in steps of 128 calls. One call in ten has a wrong name. */
export function manyCalls(count: number): TimedEvent[] {
  const events: TimedEvent[] = [started("Check every record")];
  for (let place = 0; events.length < count; place++) {
    const step = Math.floor(place / 128) + 1;
    if (place % 128 === 0) events.push(...stepOf(step));
    events.push(...callOf(step, `call_${place}`, nameAt(place, place % 10 === 1)));
  }
  return events;
}

/** An open run of about `count` events, nearly all pieces of one answer in Markdown. */
export function manyDeltas(count: number): TimedEvent[] {
  const pieces = ["The `invoice` ", "was **paid** ", "in full, and ", "its order is ", "on the way. "];
  const deltas = Array.from({ length: count }, (_, place): TimedEvent => {
    const text = `${pieces[place % pieces.length]}${place % 25 === 24 ? "\n\n" : ""}`;
    return { type: "text-delta", step: 2, text, ...now() };
  });
  return [
    started("Write a long report"),
    ...stepOf(1),
    ...callOf(1, "call_0", nameAt(0)),
    stepOf(2)[0],
    ...deltas,
  ];
}

export function recordOf(events: TimedEvent[]): RunRecord {
  return { events, config: CONFIG, requests: [] };
}
