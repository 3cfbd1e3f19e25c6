import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { LintReport } from "@/lib/lint/lint.ts";
import type { Tool } from "@/lib/validator/schema.ts";
import { askWorker } from "../../data/ask-worker.ts";

/** The saved catalog's lint. The last report stays in view while the next is worked out. */
export function useLint({ id, revision, tools }: StoredWorkspace) {
  return useQuery({
    queryKey: ["lint", id, revision],
    queryFn: ({ signal }) => lintInWorker(tools, signal),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
  });
}

/** A large catalog takes seconds, which the page must not wait for. */
function lintInWorker(tools: readonly Tool[], signal: AbortSignal): Promise<LintReport> {
  const worker = new Worker(new URL("./lint.worker.ts", import.meta.url));
  return askWorker(worker, tools, signal, "The lint could not run. Check that the server is up.");
}
