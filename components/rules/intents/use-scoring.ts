import { useEffect, useMemo, useState } from "react";
import { createExampleScorer, type ExampleScorer, textsToEmbed } from "@/lib/validator/intents/scores.ts";
import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import type { IntentTest } from "@/lib/workspace/schema.ts";
import { useVectors } from "../../data/embeddings.ts";
import { createTestRunner, type Matcher, type TestResult } from "./editing/matching.ts";

/** How long saved messages are run at a stretch, before the page can answer its user again. */
const SLICE_MS = 25;

/** Scores these messages as the validator would. Under `meaning`, there is no `scorer` until all vectors are here. */
export function useScorer(
  workspaceId: string,
  rules: readonly Matcher[],
  { intentMatcher }: ResolvedPolicy,
  messages: readonly string[],
) {
  const examples = useMemo(() => textsToEmbed(rules.flatMap((rule) => rule.examples ?? [])), [rules]);
  const texts = useMemo(() => textsToEmbed(messages), [messages]);
  const byMeaning = intentMatcher === "meaning" && examples.length > 0;
  const ofExamples = useVectors(workspaceId, examples, byMeaning && messages.length > 0);
  const ofMessages = useVectors(workspaceId, texts, byMeaning && messages.length > 0);

  // Apart, so that a new message does not index the examples again.
  const isNeeded = messages.length > 0;
  const index = useMemo(() => {
    const { vectors } = ofExamples;
    if (!isNeeded || (byMeaning && !vectors)) return undefined;
    let current: typeof vectors;
    const score = createExampleScorer(rules, vectors && ((text) => current?.get(text) ?? vectors.get(text)));
    return (message: string, own: typeof vectors) => {
      current = own;
      return score(message);
    };
  }, [rules, isNeeded, byMeaning, ofExamples.vectors]);

  const { vectors } = ofMessages;
  const scorer = useMemo<ExampleScorer | undefined>(
    () => (index && (vectors || !byMeaning) ? (message) => index(message, vectors) : undefined),
    [index, vectors, byMeaning],
  );
  return { scorer, error: ofExamples.error ?? ofMessages.error };
}

/** Runs the saved messages. Thousands of them are run a slice at a time, and until then have no outcome. */
export function useTestResults(
  workspaceId: string,
  rules: readonly Matcher[],
  tests: readonly IntentTest[],
  policy: ResolvedPolicy,
) {
  const messages = useMemo(() => tests.map(({ message }) => message), [tests]);
  const { scorer, error } = useScorer(workspaceId, rules, policy, messages);
  const { exampleThreshold } = policy;

  const job = useMemo(() => {
    const run = createTestRunner(rules, scorer, exampleThreshold);
    const results: TestResult[] = [...tests];
    let next = 0;
    /** Says whether all have run. */
    function advance(): boolean {
      for (
        const until = performance.now() + SLICE_MS;
        next < tests.length && performance.now() < until;
        next++
      )
        results[next] = run(tests[next] as IntentTest);
      return next === tests.length;
    }
    return { first: advance() ? results : tests, results, advance };
  }, [rules, tests, scorer, exampleThreshold]);

  const [finished, setFinished] = useState<typeof job>();
  useEffect(() => {
    if (job.first === job.results) return;
    let timer = setTimeout(function slice() {
      if (job.advance()) setFinished(job);
      else timer = setTimeout(slice);
    });
    return () => clearTimeout(timer);
  }, [job]);

  const results: readonly TestResult[] = finished === job ? job.results : job.first;
  return { results, error };
}
