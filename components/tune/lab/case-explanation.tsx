import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { CaseInput } from "@/lib/tuning/lab/scoring.ts";
import { InventedValues } from "../../timeline/invented-values.tsx";
import { Feedback, RejectionDetail } from "../../timeline/rejection-detail.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Loading } from "../../ui/spinner.tsx";
import type { Lab } from "./use-lab.ts";

/** A name's or a value's candidates, their reasons and the exact feedback, under the policy being tried. */
export function CaseExplanation({ lab: { scoring, draft }, probe }: { lab: Lab; probe: CaseInput }) {
  const { data } = useQuery({
    queryKey: ["explanation", scoring.id, probe, draft],
    queryFn: async () => ({ called: probe.called, ...(await scoring.explain(probe, draft)) }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!data) return <Loading label="Scoring" />;
  if ("invented" in data) {
    return (
      <>
        <Feedback text={data.feedback} />
        <InventedValues invented={[data.invented]} feedback={data.feedback} />
      </>
    );
  }
  return "exists" in data ? (
    <Notice tone="ok">This is a real tool's name, so it passes the name gate.</Notice>
  ) : (
    <RejectionDetail {...data} />
  );
}
