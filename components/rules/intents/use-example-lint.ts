import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { IntentFinding } from "@/lib/lint/findings.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { hasExamples, textsFor } from "@/lib/workspace/message-scores.ts";
import { askWorker } from "../../data/ask-worker.ts";
import { useVectors } from "../../data/embeddings.ts";

/** What the lint finds in the saved rules' examples. It builds the matcher many times, so it runs in a worker. */
export function useExampleLint({ id, intents, policy }: StoredWorkspace) {
  const { intentMatcher, exampleThreshold } = resolvePolicy(policy);
  const texts = useMemo(() => textsFor(intents, []), [intents]);
  const { vectors } = useVectors(id, texts, intentMatcher === "meaning");
  // Ticking a tool changes no finding.
  const rulesKey = useMemo(() => JSON.stringify(intents, ["name", "patterns", "examples"]), [intents]);
  return useQuery({
    queryKey: ["example-lint", id, rulesKey, intentMatcher, exampleThreshold, vectors !== undefined],
    queryFn({ signal }): Promise<IntentFinding[]> | [] {
      if (!hasExamples(intents)) return [];
      const worker = new Worker(new URL("./example-lint.worker.ts", import.meta.url));
      const task = [intents, { intentMatcher, exampleThreshold, vectors }];
      return askWorker(
        worker,
        task,
        signal,
        "The examples could not be checked. Check that the server is up.",
      );
    },
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
}
