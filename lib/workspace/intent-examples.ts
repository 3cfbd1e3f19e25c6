import { LIMITS } from "../base/limits.ts";
import type { IntentRule } from "../validator/schema.ts";

/** As much of a message as is compared with examples. */
export function asExample(message: string): string {
  return message
    .trim()
    .slice(0, LIMITS.exampleLength)
    .replace(/[\ud800-\udbff]$/, "");
}

export function hasExample({ examples = [] }: IntentRule, message: string): boolean {
  return examples.some(isCopyOf(message));
}

/** Makes a message an example of one rule, and of no other, which would otherwise tie with it. */
export function withExample(rules: readonly IntentRule[], name: string, message: string): IntentRule[] {
  const isCopy = isCopyOf(message);
  return rules.map((rule) => {
    const { examples = [] } = rule;
    if (rule.name === name)
      return examples.some(isCopy) ? rule : { ...rule, examples: [...examples, asExample(message)] };
    return examples.some(isCopy) ? { ...rule, examples: examples.filter((each) => !isCopy(each)) } : rule;
  });
}

function isCopyOf(message: string): (example: string) => boolean {
  const wanted = asExample(message).toLowerCase();
  return (example) => example.trim().toLowerCase() === wanted;
}
