import { compilePattern } from "../../base/pattern.ts";
import type { IntentRule } from "../schema.ts";

/** Finds the first rule that has a pattern which matches a message. */
export function createPatternScan(
  rules: readonly Pick<IntentRule, "name" | "patterns">[],
): (message: string) => { name: string; pattern: string } | undefined {
  const entries = rules.flatMap(({ name, patterns = [] }) =>
    patterns.flatMap((pattern) => {
      const compiled = compilePattern(pattern);
      return compiled.ok ? { found: { name, pattern }, regex: compiled.regex } : [];
    }),
  );
  return (message) => entries.find(({ regex }) => regex.test(message))?.found;
}
