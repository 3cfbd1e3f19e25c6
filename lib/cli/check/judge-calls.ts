import type { Call, Context, Validator, Verdict } from "../../validator/index.ts";
import type { Step } from "./read-calls.ts";

export type Judged = { line: number; id?: string; call: Call; intent: string | null; verdict: Verdict };

/**
 * Judges each call under `given`, then under what its conversation has said and done so far, then under its
 * own context. An accepted call has not run, so only a result makes its tool count as succeeded.
 */
export function judgeCalls(validator: Validator, steps: readonly Step[], given: Context): Judged[] {
  const judged: Judged[] = [];
  let context = given;
  /** The tools of accepted calls that have no result yet, by the call's id or else by its name. */
  const awaited = new Map<string | undefined, string>();
  const intentOf = ({ objective, previousIntent }: Context) =>
    objective === undefined ? null : validator.classify(objective, previousIntent).intent;

  for (const step of steps) {
    switch (step.kind) {
      case "conversation":
        context = given;
        awaited.clear();
        break;
      case "user":
        context = {
          ...context,
          objective: step.text,
          previousIntent: intentOf(context) ?? context.previousIntent,
        };
        break;
      case "result": {
        const { id, name, isError } = step.result;
        const tool = awaited.get(id ?? name);
        if (tool === undefined || isError) break;
        const earlier = context.succeeded?.filter((each) => each !== tool) ?? [];
        context = { ...context, succeeded: [...earlier, tool] };
        break;
      }
      case "call": {
        const { line, id, call } = step;
        const own = { ...context, ...step.context };
        const verdict = validator.check(call, own);
        if (verdict.ok) awaited.set(id ?? call.name, verdict.call.name);
        else awaited.delete(id ?? call.name);
        judged.push({ line, id, call, intent: intentOf(own), verdict });
      }
    }
  }
  return judged;
}
