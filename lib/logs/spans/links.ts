import { fingerprint } from "../../base/fingerprint.ts";
import { callsOf, type ToolCall } from "../../conversation/message.ts";
import { hasUniqueId } from "../fingerprint.ts";
import type { Assembly, Group } from "./assemble.ts";
import { UNORDERED } from "./requests.ts";
import { callAnsweredFirst, endKey, type Sequel } from "./sequels.ts";
import { type SpanStep, spanKey } from "./step.ts";

// A receiver cannot assemble all that it has whenever a span comes. It files each group under keys, and assembles a
// new span with only the groups whose keys it seeks.

export type Link = {
  step: SpanStep;
  /** The step's group is filed under this key, and may belong with the groups under those that it `seeks`. */
  key: number;
  seeks: number[];
};

const link = (step: SpanStep, key: string, ...seeks: string[]): Link => ({
  step,
  key: fingerprint(key),
  seeks: seeks.map((each) => fingerprint(each)),
});
const shares = (step: SpanStep, key: string): Link => link(step, key, key);
const has = (step: SpanStep, key: string): Link => link(step, `has ${key}`, `lacks ${key}`);
const lacks = (step: SpanStep, key: string): Link => link(step, `lacks ${key}`, `has ${key}`);

/** The links that a step has by its ids alone. */
export function linksByIds(step: SpanStep): Link[] {
  const keys = [spanKey(step), step.trace, ...(step.session ? [`session ${step.session}`] : [])];
  return keys.map((key) => shares(step, key));
}

/** Those, and the links by what a group's steps hold and what they still lack. */
export function linksOf({ steps, sequels }: Group, { unmatched }: Assembly): Link[] {
  const runs = steps.flatMap((step) => {
    if (step.kind !== "tool" || !unmatched.has(step)) return [];
    const keys = keysOfCall({ id: step.callId, name: step.name }, step.trace);
    return keys.map((key) => lacks(step, key));
  });
  return [...steps.flatMap(linksByIds), ...runs, ...sequels.flatMap(linksOfRequest)];
}

function linksOfRequest({ step, previous, known, isCarriedOn }: Sequel): Link[] {
  const { trace, reply, responseId, previousId } = step;
  const end = endKey(step);
  // Many conversations may begin alike, so one that nothing carries on yet is found apart from the others.
  const links = [
    link(step, `has ${end}`, `lacks ${end}`),
    ...(isCarriedOn ? [] : [link(step, `ends ${end}`)]),
  ];
  const calls = reply.flatMap(callsOf);

  for (let at = step.request; at && at !== known; at = at.before) {
    if (at.message.role !== "assistant") continue;
    for (const key of [at.key, at.before?.key])
      links.push(link(step, `lacks ${key}`, `has ${key}`, `ends ${key}`));
    for (const call of at.message.calls) {
      calls.push(call);
      // Its history may have been trimmed, or be in the wrong order.
      if (hasUniqueId(call) || step.outOfSight === UNORDERED)
        links.push(...keysOfCall(call, trace).map((key) => lacks(step, key)));
    }
  }
  // A tool's span may have only the name.
  for (const call of calls)
    links.push(...[...keysOfCall(call, trace), `tool ${call.name}`].map((key) => has(step, key)));

  const answered = previous ? undefined : callAnsweredFirst(step);
  if (answered) links.push(lacks(step, `call ${answered}`));
  if (responseId) links.push(has(step, `response ${responseId}`));
  if (previousId && !previous) links.push(lacks(step, `response ${previousId}`));
  return links;
}

function keysOfCall({ id, name }: Pick<ToolCall, "id" | "name">, trace: string): string[] {
  if (hasUniqueId({ id, name })) return [`call ${id}`];
  return id ? [`call ${id}`, `call ${id} ${trace}`] : [`tool ${name}`];
}
