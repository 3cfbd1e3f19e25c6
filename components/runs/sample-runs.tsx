import { useQuery } from "@tanstack/react-query";
import { Import } from "lucide-react";
import { loadSampleRuns, type SampleRun } from "@/lib/samples/runs/load.ts";
import { api } from "../data/api.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";
import { Spinner } from "../ui/spinner.tsx";
import { useOpenImported } from "./use-runs.ts";

/** Recorded runs of a real model. Choosing one imports it, or opens the copy that is there. */
export function SampleRuns({ workspaceId }: { workspaceId: string }) {
  const samples = useQuery({
    queryKey: ["sample-runs"],
    queryFn: loadSampleRuns,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const open = useOpenImported(workspaceId, ({ file }: SampleRun) =>
    api("POST", "/api/run-imports", {
      query: { workspaceId, existing: "reuse" },
      body: new TextEncoder().encode(file).buffer,
    }),
  );
  return (
    <Section title="From a real model">
      <p className="text-xs text-muted">
        Recorded on the Support desk sample, with no injected fault, and picked for their stories.
      </p>
      {samples.data?.map((sample) => (
        <button
          key={sample.id}
          type="button"
          disabled={open.isPending}
          onClick={() => open.mutate(sample)}
          className="flex flex-col gap-0.5 rounded-lg border bg-surface px-3 py-2 text-left hover:border-line-strong"
        >
          <span className="flex items-center gap-1.5 font-medium">
            {open.isPending && open.variables === sample ? (
              <Spinner />
            ) : (
              <Import aria-hidden className="text-accent" />
            )}
            {sample.title}
          </span>
          <span className="text-xs text-muted">{sample.note}</span>
        </button>
      ))}
      <ErrorNotice error={samples.error ?? open.error} />
    </Section>
  );
}
