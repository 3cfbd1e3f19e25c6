import { addTo } from "../../base/collections.ts";
import { callsOf, type ToolCall, type ToolResult } from "../../conversation/message.ts";
import { canonicalArguments, hasUniqueId } from "../fingerprint.ts";
import type { LoggedMessage } from "../log.ts";
import type { ToolStep } from "./step.ts";

/** A call of some conversation, with the time and the trace of the request that holds it. */
export type PlacedCall<Owner> = { call: ToolCall; at: number; trace: string; owner: Owner; run?: ToolStep };

/** How many calls around a tool's time are compared with it. */
const NEAR = { before: 64, after: 8 };
const LONGEST_WAIT_MS = 10 * 60_000;

/** Gives each call the tool span that ran it, and gives back the owner of each span that found one. Both are oldest first. */
export function matchRuns<Owner>(
  calls: PlacedCall<Owner>[],
  runs: readonly ToolStep[],
): Map<ToolStep, Owner> {
  const lists = new Map<string, PlacedCall<Owner>[]>();
  const tracesWithCalls = new Set(calls.map(({ trace }) => trace));
  for (const each of runs.length > 0 ? calls : []) {
    const { id, name } = each.call;
    for (const key of [`id ${id}`, `name ${name}`]) {
      addTo(lists, key, each);
      addTo(lists, `${each.trace} ${key}`, each);
    }
  }

  const owners = new Map<ToolStep, Owner>();
  for (const run of runs) {
    const { trace, callId, name, start } = run;
    const near = (key: string) => around(lists.get(key) ?? [], start);
    const hasArguments = ({ call }: PlacedCall<Owner>) =>
      run.arguments !== undefined && canonicalArguments(call.arguments) === canonicalArguments(run.arguments);
    const best = (candidates: PlacedCall<Owner>[]) => {
      const free = candidates.filter((each) => !each.run);
      return (free.length > 1 && free.find(hasArguments)) || free[0];
    };
    const isUnique = hasUniqueId({ id: callId, name });
    const byId = callId ? near(isUnique ? `id ${callId}` : `${trace} id ${callId}`) : [];
    // A loop with no span of its own puts each tool in a trace of its own.
    const byName = () =>
      (tracesWithCalls.has(trace) ? near(`${trace} name ${name}`) : near(`name ${name}`)).filter(
        ({ call, at, trace: own }) =>
          (!callId || !call.id || call.id === callId) &&
          (own === trace || (at <= start && start - at < LONGEST_WAIT_MS)),
      );
    const found = best(byId) ?? byId[0] ?? best(byName());
    if (!found) continue;
    // Two instrumentations may each record the same run.
    if (!found.run?.hasFailed) found.run = run;
    owners.set(run, found.owner);
  }
  return owners;
}

/** The latest reply before a time comes first, with its calls in their order. Those after the time come last. */
export function around<Each extends { at: number }>(sorted: readonly Each[], time: number): Each[] {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as Each).at <= time) low = middle + 1;
    else high = middle;
  }
  const before = sorted.slice(Math.max(0, low - NEAR.before), low).sort((one, other) => other.at - one.at);
  return [...before, ...sorted.slice(low, low + NEAR.after)];
}

export function resultOf({ id, name }: ToolCall, { result, hasFailed }: ToolStep): ToolResult {
  return { role: "tool", callId: id, name, text: result ?? "", isError: hasFailed };
}

/** The call that a tool's span stands for, where no model's span has it. */
export function messagesOfRun(run: ToolStep, model: string | undefined): LoggedMessage[] {
  const reply: LoggedMessage = {
    role: "assistant",
    text: "",
    calls: [{ id: run.callId, name: run.name, arguments: run.arguments ?? "" }],
    at: run.start,
    model,
  };
  return [reply, ...callsOf(reply).map((call) => resultOf(call, run))];
}
