import { addTo, getOrCreate } from "../../base/collections.ts";
import { callsOf } from "../../conversation/message.ts";
import { type History, keyAfter, messagesIn } from "./history.ts";
import type { ModelStep } from "./step.ts";

/** A request, with the one that it carries on. */
export type Sequel = {
  step: ModelStep;
  previous?: Sequel;
  /** The part of its history that `previous` accounts for. */
  known?: History;
  isCarriedOn?: boolean;
  /** It failed, and this request was the same again. */
  retry?: Sequel;
};

/** Of requests that end alike, only this many of the latest are compared. */
const MOST_ALIKE = 64;

/** The key of the history that a request leaves behind. */
export const endKey = ({ request, reply }: ModelStep): number => reply.reduce(keyAfter, request?.key ?? 0);

/**
 * Finds the requests that only add to an earlier one, which is nearly all. The joiner then needs only what each adds,
 * and joining a conversation takes time in proportion to its length, not to the square of that.
 */
export function findSequels(requests: readonly ModelStep[]): Sequel[] {
  const sequels = requests.map((step): Sequel => ({ step }));
  // Two runs may be alike word for word, so a trace first pairs its own.
  linkByHistory(sequels, ({ trace }) => trace);
  linkByHistory(sequels, () => "");
  linkByIds(sequels);
  return sequels;
}

function linkByHistory(sequels: readonly Sequel[], scopeOf: (step: ModelStep) => string): void {
  const scopes = new Map<string, Map<number, Sequel[]>>();
  for (const sequel of sequels) {
    const { step } = sequel;
    const ends = getOrCreate(scopes, scopeOf(step), () => new Map<number, Sequel[]>());
    let next: History | undefined;
    for (let at = step.request; at && ends.size > 0 && !sequel.previous; [at, next] = [at.before, at]) {
      const alike = ends.get(at.key);
      const previous = alike && takeBest(alike, step, next);
      if (!previous) continue;
      Object.assign(sequel, { previous, known: at });
      previous.isCarriedOn = true;
      if (previous.step.reply.length > 0) break;
      if (!next) previous.retry = sequel;
      else if (next.message.role === "assistant") {
        // A tracer drops the reply when a long history has used up a span's attributes. The next request has it.
        previous.step = { ...previous.step, reply: [structuredClone(next.message)] };
        sequel.known = next;
      }
    }
    if (step.request && !sequel.isCarriedOn) addTo(ends, endKey(step), sequel);
  }
}

function takeBest(alike: Sequel[], step: ModelStep, next: History | undefined): Sequel | undefined {
  const fitting = alike.slice(-MOST_ALIKE).filter(({ step: { session, reply, hasFailed } }) => {
    const isOpen = reply.length > 0 || (next ? next.message.role === "assistant" || hasFailed : hasFailed);
    return isOpen && (!session || !step.session || session === step.session);
  });
  const best = fitting.findLast((each) => each.step.model === step.model) ?? fitting.at(-1);
  if (best) alike.splice(alike.lastIndexOf(best), 1);
  return best;
}

/** Where the provider keeps the history, a request names the last response, or only answers its calls. */
function linkByIds(sequels: readonly Sequel[]): void {
  const latest = new Map<string, Sequel>();
  for (const sequel of sequels) {
    const { trace, previousId, responseId, reply } = sequel.step;
    const callId = !sequel.previous && callAnsweredFirst(sequel.step);
    if (previousId) sequel.previous ??= latest.get(`response ${previousId}`);
    if (callId) sequel.previous ??= latest.get(`${trace} ${callId}`) ?? latest.get(`call ${callId}`);
    if (responseId) latest.set(`response ${responseId}`, sequel);
    for (const { id } of reply.flatMap(callsOf))
      latest.set(`${trace} ${id}`, sequel).set(`call ${id}`, sequel);
  }
}

/** The call that a request answers without repeating it. */
export function callAnsweredFirst({ request }: ModelStep): string | undefined {
  const [first, ...others] = messagesIn(request);
  return first?.role === "tool" && others.every(({ role }) => role !== "assistant")
    ? first.callId
    : undefined;
}
