import { useDeferredValue, useEffect, useMemo, useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import { compilePattern } from "@/lib/base/pattern.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { TYPING_PAUSE_MS } from "../../data/typing-pause.ts";
import type { RuleSet } from "../rule-set.ts";
import { putRule } from "./editing/changes.ts";
import type { Matcher } from "./editing/matching.ts";
import { isChanged, type RuleDraft, ruleOf } from "./editing/rule-draft.ts";
import { findShadows, shadowOf } from "./editing/shadowing.ts";
import { findWarnings } from "./editing/warnings.ts";
import { useExampleLint } from "./use-example-lint.ts";
import { useTestResults } from "./use-scoring.ts";

/** Ticking a tool changes no match, so it leaves this list as it is, and runs no saved message again. */
function useMatchers(intents: RuleSet["intents"]): Matcher[] {
  const text = useMemo(() => JSON.stringify(intents, ["name", "patterns", "examples"]), [intents]);
  return useMemo(() => JSON.parse(text), [text]);
}

const NO_TESTS: RuleSet["intentTests"] = [];

/** More examples than this take too long to index at each keystroke. */
const QUICK_EXAMPLES = 300;

/** The draft as it is, or among many examples as it was at the last pause in typing. */
function useSettled(draft: RuleDraft | undefined, intents: RuleSet["intents"]): RuleDraft | undefined {
  const isSlow = sum(intents.map(({ examples = [] }) => examples.length)) > QUICK_EXAMPLES;
  const [settled, settle] = useState(draft);
  useEffect(() => {
    if (!isSlow) return;
    const timer = setTimeout(() => settle(draft), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, isSlow]);
  return isSlow ? settled : draft;
}

const COMPILED_AT_ONCE = 10;

/** Compiles the patterns a few at a time, or with many rules the tester's first keystroke would stall. */
function useCompiledAhead(matchers: readonly Matcher[]): void {
  useEffect(() => {
    const waiting = matchers.flatMap(({ patterns = [] }) => patterns);
    let timer = setTimeout(function next() {
      for (const source of waiting.splice(0, COMPILED_AT_ONCE)) compilePattern(source);
      if (waiting.length > 0) timer = setTimeout(next);
    });
    return () => clearTimeout(timer);
  }, [matchers]);
}

/** All that the screen works out about the saved rules, and about the rules as the open draft would leave them. */
export function useAnalysis(workspace: StoredWorkspace, open: RuleDraft | undefined) {
  const { id, tools, intents, intentTests } = workspace;
  const policy = resolvePolicy(workspace.policy);
  const names = useMemo(() => new Set(tools.map(({ name }) => name)), [tools]);

  const savedMatchers = useMatchers(intents);
  const saved = { matchers: savedMatchers, ...useTestResults(id, savedMatchers, intentTests, policy) };
  useCompiledAhead(saved.matchers);
  const shadows = useMemo(() => findShadows(saved.matchers, saved.results), [saved.matchers, saved.results]);
  const exampleLint = useExampleLint(workspace);
  const warnings = useMemo(
    () =>
      findWarnings(intents, names, shadows, policy.unmatchedIntent).concat(
        (exampleLint.data ?? []).map((finding) => ({ kind: "examples", finding })),
      ),
    [intents, names, shadows, policy.unmatchedIntent, exampleLint.data],
  );

  const deferred = useDeferredValue(useSettled(open, intents));
  const draft = open && deferred && isChanged(deferred) ? deferred : undefined;
  const { live, draftIndex } = useMemo(() => {
    if (!draft) return { live: { intents, intentTests }, draftIndex: -1 };
    const typed = ruleOf(draft);
    const rule = { ...typed, name: typed.name || "(unnamed)" };
    const set = putRule(
      rule,
      draft.base?.name,
    )({ intents, intentTests, policy: {}, rules: [], ruleTests: [] });
    return { live: set, draftIndex: set.intents.indexOf(rule) };
  }, [draft, intents, intentTests]);
  const matchers = useMatchers(live.intents);
  const drafted = useTestResults(id, matchers, draft ? live.intentTests : NO_TESTS, policy);
  const { results, error } = draft ? drafted : saved;

  return {
    policy,
    names,
    shadows,
    warnings,
    exampleLint,
    /** The open draft among `liveRules`, once it holds a change. */
    draftRule: live.intents[draftIndex],
    liveRules: live.intents,
    matchers,
    results,
    /** Why some saved messages have no outcome. */
    error,
    draftShadow: useMemo(() => shadowOf(matchers, draftIndex, results), [matchers, draftIndex, results]),
    brokenByDraft: results.filter(({ passes }, index) => passes === false && saved.results[index]?.passes),
  };
}

export type Analysis = ReturnType<typeof useAnalysis>;
