import { getOrCreate, groupBy } from "../../base/collections.ts";
import { callsOf, joinTexts, type Message, withWholeReplies } from "../../conversation/message.ts";
import { messageFingerprint } from "../fingerprint.ts";
import { type Histories, messagesIn } from "./history.ts";
import { byTime, hasContent, type ModelStep, type SpanStep, spanKey } from "./step.ts";

const ONLY_THE_AGENT = "only the agent's span was recorded, and not its requests";
const NO_REQUEST = "the request was not recorded";
export const UNORDERED = "log records of one moment do not show their order";

/**
 * The requests to models among these steps, oldest first. Each has what its span and its log records say, and the
 * session of the agent that made it. A span that only repeats those inside it is left out.
 */
export function requestsIn(steps: readonly SpanStep[], histories: Histories): ModelStep[] {
  const pieces = steps.filter((step) => step.kind !== "tool");
  inheritSessions(pieces);
  const firstSeen = new Map<number, number>();
  const bySpan = groupBy(pieces.sort(byTime), spanKey);
  const spans = [...bySpan.values()].map((each) => joined(each, histories, firstSeen)).sort(byTime);
  const repeats = new Set([...groupBy(spans, ({ trace }) => trace).values()].flatMap(repeatsIn));
  // Emptied, it stays left out wherever it is stored.
  for (const piece of [...repeats].flatMap((each) => bySpan.get(spanKey(each)) ?? []))
    Object.assign(piece, {
      kind: "agent",
      system: undefined,
      request: undefined,
      reply: [],
      tools: undefined,
    });
  return spans.filter((span) => !repeats.has(span) && (span.kind === "model" || hasContent(span)));
}

/** A framework's span around the client's own, or an agent's around its requests. */
function repeatsIn(trace: readonly ModelStep[]): ModelStep[] {
  const filled = trace.filter(hasContent);
  const children = groupBy(filled, ({ parent }) => parent);
  const starts = filled.flatMap(({ kind, start }) => (kind === "model" ? start : []));
  let next = 0;
  return trace.filter((outer) => {
    const { kind, span, start, end } = outer;
    while ((starts[next] ?? start) < start) next++;
    if (kind === "agent") return children.has(span) || (starts[next] ?? Number.POSITIVE_INFINITY) <= end;
    // A request's span may also be the parent of another request, which one of its tools made.
    return children.get(span)?.some((inner) => outer.reply.length === 0 || gistOf(inner) === gistOf(outer));
  });
}

/** What two instrumentations write alike of one reply. */
function gistOf({ reply }: ModelStep): string {
  return (
    reply
      .flatMap(callsOf)
      .map(({ name }) => name)
      .join() || joinTexts(reply).trim()
  );
}

/** It is noted on the steps themselves, since their agent's span may later be stored with another conversation. */
function inheritSessions(steps: readonly ModelStep[]): void {
  for (const trace of groupBy(steps, ({ trace }) => trace).values()) {
    const open: ModelStep[] = [];
    for (const step of trace.sort((one, other) => one.start - other.start || other.end - one.end)) {
      while (open.length > 0 && (open.at(-1) as ModelStep).end < step.start) open.pop();
      step.session ??= open.at(-1)?.session;
      if (step.kind === "agent" && step.session) open.push(step);
    }
  }
}

/** One span, with the log records that were written in it. They may have come in any number of pieces. */
function joined(pieces: ModelStep[], histories: Histories, firstSeen: Map<number, number>): ModelStep {
  const span = pieces.find(({ records }) => !records);
  const logs = pieces.filter((piece) => piece.records && hasContent(piece));
  const whole = [span, ...logs].find(
    (piece) => piece?.request && piece.reply.length > 0 && (piece === span || piece.system),
  );
  const isInLogs = logs.length > 0 && !span?.request;
  const sources = isInLogs && !whole ? logs : [whole ?? span ?? (pieces[0] as ModelStep)];
  const first = <Key extends keyof ModelStep>(key: Key) =>
    [span, ...pieces].find((piece) => piece?.[key])?.[key];
  const step: ModelStep = {
    ...(span ?? (pieces[0] as ModelStep)),
    model: first("model"),
    tools: first("tools"),
    session: first("session"),
    reply: [...sources, ...pieces].find(({ reply }) => reply.length > 0)?.reply ?? [],
    outOfSight: sources.find(({ outOfSight }) => outOfSight)?.outOfSight,
  };

  // A batch may end in the middle of a request. The piece that opens it comes first, and the one with its reply last.
  const rank = ({ system, reply }: ModelStep) => (system ? 0 : reply.length > 0 ? 2 : 1);
  const asked = sources
    .filter(({ system, request }) => system || request)
    .sort((one, other) => one.start - other.start || rank(one) - rank(other));
  if (asked.length <= 1) Object.assign(step, { system: asked[0]?.system, request: asked[0]?.request });
  else {
    const messages = asked.flatMap(({ request }) => messagesIn(request));
    const isTied = asked.some(
      (piece, at) => piece.start === asked[at - 1]?.start && rank(piece) === rank(asked[at - 1] as ModelStep),
    );
    step.system = histories.of(asked.flatMap(({ system }) => messagesIn(system)));
    step.request = histories.of(
      withWholeReplies(isTied ? inLikelyOrder(messages, step, firstSeen) : messages),
    );
  }
  if (logs.length > 1) {
    for (const message of messagesIn(step.request))
      getOrCreate(firstSeen, messageFingerprint(message), () => step.start);
    for (const message of step.reply)
      getOrCreate(firstSeen, messageFingerprint(message), () => step.start + 1e-3);
  }

  if (step.kind === "agent") step.outOfSight = ONLY_THE_AGENT;
  else if (!step.request) step.outOfSight = NO_REQUEST;
  return step;
}

/**
 * An exporter may send each record by itself, all with the same time. The messages are then put in the order in which
 * they first appeared in earlier requests, with each result after its call.
 */
function inLikelyOrder(
  messages: Message[],
  step: ModelStep,
  firstSeen: ReadonlyMap<number, number>,
): Message[] {
  const timeOf = (message: Message) => firstSeen.get(messageFingerprint(message)) ?? step.start;
  const spoken = messages.filter(({ role }) => role !== "tool");
  if (spoken.some((message) => message.role === "assistant" && timeOf(message) === step.start))
    step.outOfSight = UNORDERED;
  const results = groupBy(messages, (message) => (message.role === "tool" ? message.callId : undefined));
  return spoken
    .sort(
      (one, other) =>
        timeOf(one) - timeOf(other) ||
        callsOf(one).length - callsOf(other).length ||
        messageFingerprint(one) - messageFingerprint(other),
    )
    .flatMap((message) => [message, ...callsOf(message).flatMap(({ id }) => results.get(id)?.shift() ?? [])]);
}
