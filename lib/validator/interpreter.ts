import { compilePattern } from "../base/pattern.ts";
import type { Interpreter } from "../conversation/conversation.ts";
import { readsAsError } from "../conversation/errors.ts";
import type { Catalog } from "./catalog.ts";
import type { Classifier } from "./intents/classifier.ts";
import type { ResolvedPolicy } from "./policy.ts";
import { DEFAULT_TEMPLATES, matcherOf } from "./templates.ts";

/** Reads a conversation by one workspace's catalog, rules and policy. */
export function createInterpreter(
  catalog: Catalog,
  classifier: Classifier,
  policy: ResolvedPolicy,
): Interpreter {
  const patterns = policy.errorPatterns.map(compilePattern).flatMap((each) => (each.ok ? each.regex : []));
  // A loop of the user's own sends our feedback back as the call's result, and most formats cannot flag it.
  const feedback = [...new Set([DEFAULT_TEMPLATES, policy.templates].flatMap(Object.values))].map(matcherOf);
  const isFeedback = (text: string): boolean => feedback.some((matches) => matches(text));

  return {
    toolNamed: (name) =>
      (catalog.find(name) ?? (policy.repairNames ? catalog.repairName(name)?.tool : undefined))?.name ?? name,
    intentOf: classifier.match,
    isFeedback,
    isError: ({ text, value, isError }) =>
      (isError ?? readsAsError(value ?? text)) ||
      isFeedback(text) ||
      patterns.some((pattern) => pattern.test(text)),
  };
}
