import { compilePattern } from "@/lib/base/pattern.ts";
import { createPatternScan } from "@/lib/validator/intents/patterns.ts";
import { closestRule, type ExampleScorer } from "@/lib/validator/intents/scores.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import type { IntentTest } from "@/lib/workspace/schema.ts";
import { keywordOf } from "./keywords.ts";

/** The part of a rule that decides whether it matches. */
export type Matcher = Pick<IntentRule, "name" | "patterns" | "examples">;

type Span = { start: number; end: number };

/** A rule that matches a message: its place in the list, the patterns that matched, and where. */
export type RuleMatch = { rule: IntentRule; index: number; patterns: string[]; spans: Span[] };

const MOST_SPANS = 200;

export function matchesPattern(source: string, message: string): boolean {
  const pattern = compilePattern(source);
  return pattern.ok && pattern.regex.test(message);
}

/** `actual` and `passes` are missing until the message has been scored. */
export type TestResult = IntentTest & { actual?: string | null; passes?: boolean; isByPattern?: boolean };

/** Judges a saved message as the validator would. Without a `scorer`, only one that matches a pattern can be judged. */
export function createTestRunner(
  rules: readonly Matcher[],
  scorer: ExampleScorer | undefined,
  threshold: number,
): (test: IntentTest) => TestResult {
  const scan = createPatternScan(rules);
  return (test) => {
    const found = scan(test.message);
    const scores = found ? [] : scorer?.(test.message);
    if (!scores) return test;
    const actual = found?.name ?? closestRule(scores, threshold) ?? null;
    return { ...test, actual, passes: actual === test.intent, isByPattern: found !== undefined };
  };
}

/** Every rule with a pattern that matches a message. The first wins, and shadows the rest. */
export function matchesOf(rules: readonly IntentRule[], message: string): RuleMatch[] {
  return rules.flatMap((rule, index) => {
    const patterns = (rule.patterns ?? []).filter((source) => matchesPattern(source, message));
    const spans = patterns.flatMap((source) => spansOf(source, message));
    return patterns.length > 0 ? [{ rule, index, patterns, spans }] : [];
  });
}

function spansOf(source: string, message: string): Span[] {
  const pattern = compilePattern(source);
  if (!pattern.ok) return [];
  const group = keywordOf(source) === undefined ? 0 : 1;
  const matcher = pattern.regex.matcher(message);
  const spans: Span[] = [];
  // A keyword takes the character after it too, which the next occurrence may need before it.
  while (spans.length < MOST_SPANS && matcher.find(group === 1 ? spans.at(-1)?.end : undefined)) {
    spans.push({ start: matcher.start(group), end: matcher.end(group) });
  }
  return spans.filter(({ start, end }) => end > start);
}

export type Segment = { start: number; text: string; mark: "winner" | "shadowed" | undefined };

/** The message cut into runs, each marked by the best rule that matched there. */
export function segmentsOf(message: string, matches: readonly RuleMatch[]): Segment[] {
  const marks = new Array<Segment["mark"]>(message.length);
  for (const match of matches.toReversed()) {
    for (const { start, end } of match.spans)
      marks.fill(match === matches[0] ? "winner" : "shadowed", start, end);
  }
  const segments: Segment[] = [];
  for (let start = 0, end = 1; end <= message.length; end++) {
    if (end < message.length && marks[end] === marks[start]) continue;
    segments.push({ start, text: message.slice(start, end), mark: marks[start] });
    start = end;
  }
  return segments;
}
