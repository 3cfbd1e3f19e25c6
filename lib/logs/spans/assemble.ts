import { getOrCreate, groupBy } from "../../base/collections.ts";
import { callsOf, type Message } from "../../conversation/message.ts";
import { resultsIn } from "../../conversation/pairing.ts";
import { Joiner } from "../join.ts";
import type { LoggedConversation, LoggedMessage } from "../log.ts";
import { HELD_ELSEWHERE, widest } from "../out-of-sight.ts";
import { withResults } from "../thread.ts";
import { REDACTED } from "./conventions/convention.ts";
import { type Histories, messagesIn } from "./history.ts";
import { requestsIn } from "./requests.ts";
import { findSequels, type Sequel } from "./sequels.ts";
import {
  byTime,
  hasContent,
  isEmptyRequest,
  type ModelStep,
  type SpanStep,
  spanKey,
  type ToolStep,
} from "./step.ts";
import { around, matchRuns, messagesOfRun, type PlacedCall, resultOf } from "./tool-runs.ts";

/** The steps that belong together, oldest first, and the conversation that they make, if they make one yet. */
export type Group = { steps: SpanStep[]; sequels: Sequel[]; conversation?: LoggedConversation };

export type Assembly = {
  groups: Group[];
  /** The requests with no messages, and the tool spans whose call is in no request. */
  empty: ModelStep[];
  unmatched: Set<ToolStep>;
};

type Joined = Required<Group>;

/** An id that a program gives to all its users must not make one endless conversation. */
const MOST_SESSION_MESSAGES = 1_000;
const MOST_SESSION_BRANCHES = 16;
const MOST_LOOSE_STEPS = 200;

const ONLY_TOOLS = "only the tools' spans were recorded";
const SPLIT = "earlier messages of this session are counted as another conversation";
const HIDDEN_CALLS = "the arguments of some calls were not recorded";

/** Makes conversations of steps. The result depends only on which steps they are, not on their order or on repeats. */
export function assemble(given: readonly SpanStep[], histories: Histories): Assembly {
  const unique = groupBy(
    given,
    (step) => `${spanKey(step)} ${step.kind === "tool" ? "" : (step.records ?? "")}`,
  );
  const steps = [...unique.values()].map(([first]) => first as SpanStep).sort(byTime);
  const requests = requestsIn(steps, histories);
  const joined = withSessionsJoined(join(findSequels(requests.filter(hasContent))));

  const calls = joined.flatMap(callsIn).sort((one, other) => one.at - other.at);
  const runs = steps.filter((step) => step.kind === "tool");
  const owners = matchRuns(calls, runs);
  for (const [{ conversation }, own] of groupBy(calls, ({ owner }) => owner)) {
    const reported = own.flatMap(({ call, run }) => (run ? [[call, resultOf(call, run)] as const] : []));
    conversation.messages = withResults(conversation.messages, new Map(reported));
  }

  const bySpan = new Map(joined.flatMap((group) => group.sequels.map(({ step }) => [spanKey(step), group])));
  const byTrace = groupBy(calls, ({ trace }) => trace);
  const loose: SpanStep[] = [];
  for (const step of steps) {
    // Beside a model's calls, a tool span with no id is the program's own doing. One with an id lacks its request.
    const near = () =>
      step.kind === "tool" && step.callId
        ? undefined
        : around(byTrace.get(step.trace) ?? [], step.end)[0]?.owner;
    const owner = (step.kind === "tool" ? owners.get(step) : bySpan.get(spanKey(step))) ?? near();
    (owner?.steps ?? loose).push(step);
  }
  const groups = [...joined, ...looseGroups(loose)];
  for (const group of groups) group.conversation &&= finished(group.conversation);
  return {
    groups: groups.sort((one, other) => byTime(one.steps[0] as SpanStep, other.steps[0] as SpanStep)),
    empty: requests.filter(isEmptyRequest),
    unmatched: new Set(runs.filter((run) => !owners.has(run))),
  };
}

function join(sequels: readonly Sequel[]): Joined[] {
  const groups: Joined[] = [];
  const sources = new Map<string, Sequel[]>();
  const joiner = new Joiner((conversation, spans) => {
    const own = spans.flatMap((span) => sources.get(span) ?? []);
    groups.push({ steps: [], sequels: own.sort((one, other) => byTime(one.step, other.step)), conversation });
  }, Number.POSITIVE_INFINITY);

  const retried = groupBy(sequels, (sequel) => {
    let last = sequel;
    while (last.retry) last = last.retry;
    return last;
  });
  for (const sequel of sequels) {
    const attempts = retried.get(sequel);
    if (!attempts) continue;
    const { step } = sequel;
    const { previous, known } = attempts[0] as Sequel;
    sources.set(spanKey(step), attempts);
    joiner.add({
      request: [...messagesIn(step.system), ...messagesIn(step.request, known)],
      reply: step.reply,
      id: step.session,
      // Replies whose requests were not recorded have nothing else in common.
      trace: step.request ? undefined : step.trace,
      at: step.start,
      model: step.model,
      tools: step.tools,
      outOfSight: widest(step.outOfSight, step.previousId && !previous ? HELD_ELSEWHERE : undefined),
      responseId: spanKey(step),
      previousId: previous && spanKey(previous.step),
    });
  }
  joiner.end();
  return groups.sort((one, other) => byTime(firstOf(one), firstOf(other)));
}

const firstOf = ({ sequels }: Group): ModelStep => (sequels[0] as Sequel).step;
const lastOf = ({ sequels }: Group): ModelStep => (sequels.at(-1) as Sequel).step;

/** A later trace of a session carries it on, even if it repeats no history. Within a trace, agents stay apart. */
function withSessionsJoined(groups: readonly Joined[]): Joined[] {
  const sessions = new Map<string, Joined[]>();
  return groups.filter((group) => {
    const { conversation } = group;
    const { trace, start, system } = firstOf(group);
    const session = group.sequels.find(({ step }) => step.session)?.step.session;
    conversation.id = session ?? trace;
    if (!session) return true;

    const earlier = getOrCreate(sessions, session, (): Joined[] => []);
    const ended = earlier
      .slice(-MOST_SESSION_BRANCHES)
      .filter((each) => lastOf(each).trace !== trace && lastOf(each).start <= start);
    const host = ended.findLast((each) => lastOf(each).system === system) ?? ended.at(-1);
    if (!host || host.conversation.messages.length > MOST_SESSION_MESSAGES) {
      if (host) conversation.outOfSight = widest(conversation.outOfSight, SPLIT);
      return earlier.push(group);
    }
    const { at, model, tools } = conversation;
    for (const message of conversation.messages)
      host.conversation.messages.push(
        message.role === "assistant" ? { at, model, tools, ...message } : message,
      );
    for (const sequel of group.sequels) host.sequels.push(sequel);
    host.conversation.outOfSight = widest(host.conversation.outOfSight, conversation.outOfSight);
    return false;
  });
}

function callsIn(owner: Joined): PlacedCall<Joined>[] {
  const traces = new Map(owner.sequels.map(({ step }) => [step.start, step.trace]));
  return owner.conversation.messages.flatMap((message) => {
    const at = message.at ?? owner.conversation.at ?? 0;
    return callsOf(message).map((call) => ({ call, at, trace: traces.get(at) ?? "", owner }));
  });
}

/** The steps that no conversation holds. Among them, a tool span with its arguments is evidence of a call. */
function looseGroups(loose: readonly SpanStep[]): Group[] {
  return [...groupBy(loose, ({ trace }) => trace).values()].flatMap((trace) => {
    const groups: Group[] = [];
    let model: string | undefined;
    for (let from = 0; from < trace.length; from += MOST_LOOSE_STEPS) {
      const steps = trace.slice(from, from + MOST_LOOSE_STEPS);
      const messages = steps.flatMap((step) => {
        model = step.model ?? model;
        return step.kind === "tool" && step.arguments !== undefined ? messagesOfRun(step, model) : [];
      });
      const [first] = messages;
      const id = steps.find(({ session }) => session)?.session ?? trace[0]?.trace;
      const conversation = first && {
        id,
        at: first.at,
        model: first.model,
        messages,
        outOfSight: ONLY_TOOLS,
      };
      groups.push({ steps, sequels: [], conversation });
    }
    return groups;
  });
}

/** Leaves out the calls that cannot be judged, and keeps a reply without definitions from being judged by another's. */
function finished(conversation: LoggedConversation): LoggedConversation {
  const { at, tools, messages } = conversation;
  const hidden = new Set(messages.flatMap(callsOf).filter((call) => call.arguments === REDACTED));
  const results = hidden.size > 0 ? resultsIn(messages) : undefined;
  const theirResults = new Set<Message | undefined>([...hidden].map((call) => results?.get(call)));
  const hasTools = tools !== undefined || messages.some((message) => message.tools);
  const whole = (time: number | undefined) => Math.floor(time ?? 0) || undefined;
  const kept = messages.flatMap((message): LoggedMessage[] => {
    if (message.role !== "assistant") return theirResults.has(message) ? [] : [message];
    const own = "tools" in message ? message.tools : tools;
    const calls = message.calls.filter((call) => !hidden.has(call));
    return [{ ...message, calls, at: whole(message.at ?? at), tools: own ?? (hasTools ? [] : undefined) }];
  });
  const outOfSight = widest(conversation.outOfSight, hidden.size > 0 ? HIDDEN_CALLS : undefined);
  return { ...conversation, at: whole(at), messages: kept, outOfSight };
}
