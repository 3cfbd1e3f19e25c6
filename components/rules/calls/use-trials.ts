import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { canonicalJson } from "@/lib/base/json/value.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { RuleTrialRequest } from "@/lib/contract/rule-trial.ts";
import type { RuleOutcome, RuleTest } from "@/lib/workspace/schema.ts";
import { api } from "../../data/api.ts";
import { typingPause } from "../../data/typing-pause.ts";
import { isSameOutcome } from "./editing/changes.ts";
import type { CallRuleDraft } from "./use-call-rule-draft.ts";

const PAUSE_MS = 120;

/** What the server's gates make of some calls. The last answer stays in view while the next is on its way. */
export function useTrials({ id, revision }: StoredWorkspace, body: RuleTrialRequest) {
  return useQuery({
    queryKey: ["rule-trials", id, revision, body],
    async queryFn({ signal }) {
      if (body.calls.length === 0) return [];
      await typingPause(PAUSE_MS);
      const { trials } = await api("POST", "/api/workspaces/{id}/rules/try", {
        params: { id },
        body,
        signal,
      });
      return trials.map((trial, index) => ({ ...trial, key: canonicalJson(body.calls[index]) }));
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** `actual` is missing until the example has been tried. */
export type ExampleResult = { test: RuleTest; key: string; actual?: RuleOutcome; fails: boolean };

/** The saved examples, under the rules as the open draft would leave them. */
export function useExamples({ workspace, live, rule, current }: CallRuleDraft) {
  const { ruleTests } = workspace;
  // The examples know the open rule by its saved name, whatever is being typed over it.
  const rules = live.rules.map((each) => (each === rule && current ? { ...each, name: current.name } : each));
  const { data, error } = useTrials(workspace, { rules, calls: ruleTests.map(({ call }) => call) });
  const outcomes = new Map(data?.map((trial) => [trial.key, trial]));
  const results = ruleTests.map((test): ExampleResult => {
    const key = canonicalJson(test.call);
    const actual = outcomes.get(key);
    return { test, key, actual, fails: actual !== undefined && !isSameOutcome(test, actual) };
  });
  return { results, failing: results.filter(({ fails }) => fails), error };
}

export type Examples = ReturnType<typeof useExamples>;
