import { compileCondition } from "../condition.ts";

export const factsOf = (args = {}, calls = []) => ({
  tool: "refund",
  args,
  intent: null,
  calls: () => calls,
});

export const succeeded = (name, args = {}, result = "done") => ({ name, args, ok: true, result });
export const failed = (name, args = {}) => ({ name, args, ok: false, result: "No such order" });
export const waiting = (name, args = {}) => ({ name, args, ok: false, result: null });

/** Whether a condition matches, or why it cannot be evaluated. */
export function outcomeOf(source, args, calls) {
  const condition = compileCondition(source);
  if (!condition.ok) throw new Error(condition.error);
  const outcome = condition.evaluate(factsOf(args, calls));
  return outcome.ok ? outcome.matches : outcome.error;
}
