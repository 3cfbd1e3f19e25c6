import { useMutation } from "@tanstack/react-query";
import { BookmarkPlus } from "lucide-react";
import { sum } from "@/lib/base/collections.ts";
import { plural } from "@/lib/base/text.ts";
import type { InsightsFilter } from "@/lib/contract/insights.ts";
import type { Problem } from "@/lib/insights/schema.ts";
import { subjectOf } from "@/lib/workspace/case-subject.ts";
import { api } from "../../data/api.ts";
import { useAddCases } from "../../data/cases.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { ChartCard } from "../../tune/lab/chart-parts.tsx";
import { Button, ButtonLink } from "../../ui/button.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";

type Props = { workspaceId: string; filter: InsightsFilter; problems: readonly Problem[] };

/** Keeps every wrong name and invented value among the filtered calls as a case. */
export function MissesCard({ workspaceId: id, filter, problems }: Props) {
  const add = useAddCases(id);
  const send = useMutation({
    async mutationFn() {
      const input = { params: { id }, query: filter };
      const { cases, isPartial } = await api("GET", "/api/workspaces/{id}/insights/misses", input);
      const hasNames = cases.some((each) => subjectOf(each) === "names");
      return { ...(await add.mutateAsync({ cases })), isPartial, hasNames };
    },
  });
  const callsOf = (code: string): number =>
    sum(problems.filter(({ gate, kind }) => gate && kind === code).map(({ calls }) => calls));
  const [names, values] = [callsOf("unknown-tool"), callsOf("invented-value")];
  if (names + values === 0) return null;
  const found = [names > 0 && plural(names, "wrong name"), values > 0 && plural(values, "invented value")];

  return (
    <ChartCard title="Tune the suggestions">
      <p className="-mt-1.5 text-xs text-muted">
        These calls hold {found.filter(Boolean).join(" and ")}. As cases, they show whether the model would be
        pointed to the right one.
      </p>
      {send.data ? (
        <>
          <Notice tone="ok">
            Added {plural(send.data.added.length, "case")}, one for each distinct mistake. A case counts in
            Tune once it is labelled.
            {send.data.repeats > 0 && ` Merged ${plural(send.data.repeats, "repeat")}.`}
            {send.data.isPartial && " There were too many to take at once: filter the calls to send others."}
          </Notice>
          <ButtonLink
            href={hrefIn(id, "/tune", { view: "cases", ...(!send.data.hasNames && { subject: "values" }) })}
          >
            Label them in Tune
          </ButtonLink>
        </>
      ) : (
        <Button icon={BookmarkPlus} busy={send.isPending} onClick={() => send.mutate()}>
          Send them all to Tune
        </Button>
      )}
      <ErrorNotice error={send.error} />
    </ChartCard>
  );
}
