import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { CaseInput } from "@/lib/tuning/lab/scoring.ts";
import { RejectionDetail } from "../../timeline/rejection-detail.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Loading } from "../../ui/spinner.tsx";
import type { Lab } from "./use-lab.ts";

/** A name's candidates, their reasons and the exact feedback, under the policy being tried. */
export function NameExplanation({ lab: { scoring, draft }, probe }: { lab: Lab; probe: CaseInput }) {
  const { data } = useQuery({
    queryKey: ["explanation", scoring.id, probe, draft],
    queryFn: async () => ({ called: probe.called, ...(await scoring.explain(probe, draft)) }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!data) return <Loading label="Scoring" />;
  return "exists" in data ? (
    <Notice tone="ok">This is a real tool's name, so it passes the name gate.</Notice>
  ) : (
    <RejectionDetail {...data} />
  );
}
