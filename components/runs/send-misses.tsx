import { useQuery } from "@tanstack/react-query";
import { BookmarkPlus } from "lucide-react";
import { countEach } from "@/lib/base/collections.ts";
import { plural } from "@/lib/base/text.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { subjectOf } from "@/lib/workspace/case-subject.ts";
import { api } from "../data/api.ts";
import { useAddCases } from "../data/cases.ts";
import { hrefIn } from "../data/current-workspace.ts";
import type { Run } from "../data/runs.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";

/** Keeps every wrong name and invented value of an observed run as a case of its workspace. */
export function SendMisses({ run }: { run: Run }) {
  const workspace = useWorkspaces().data?.find(({ id }) => id === run.workspaceId);
  const misses = useQuery({
    queryKey: ["misses", run.conversationId, run.timeline.status],
    queryFn: () => api("GET", "/api/runs/{id}/misses", { params: { id: run.id } }),
    staleTime: 0,
  });
  const add = useAddCases(run.workspaceId);
  if (!workspace || !misses.data?.cases.length) return <ErrorNotice error={misses.error} />;
  const { cases, absentTools } = misses.data;
  const counts = countEach(cases.map(subjectOf));
  const lacksTools = absentTools > 0 && counts.has("names");
  const found = [...counts].map(([subject, count]) => plural(count, TRAITS[subject].mistake));

  if (add.data) {
    const { added, repeats } = add.data;
    const tune = (
      <ButtonLink
        small
        href={hrefIn(workspace.id, "/tune", {
          view: "cases",
          ...(!counts.has("names") && { subject: "values" }),
        })}
      >
        Label them in Tune
      </ButtonLink>
    );
    return (
      <Notice tone="ok" action={tune}>
        Added {plural(added.length, "case")} to {workspace.name}.
        {repeats > 0 && ` Merged ${plural(repeats, "repeat")}.`}
      </Notice>
    );
  }
  const send = (
    <Button small icon={BookmarkPlus} busy={add.isPending} onClick={() => add.mutate({ cases })}>
      Send its misses to Tune
    </Button>
  );
  return (
    <>
      <Notice tone={lacksTools ? "warn" : "neutral"} action={send}>
        {run.timeline.start?.proxy ? "This request has" : "The whole transcript has"} {found.join(" and ")}.
        {lacksTools &&
          ` Tune scores against the catalog of ${workspace.name}, which lacks ${absentTools} of this agent's tools: import the same request body in the Catalog too.`}
      </Notice>
      <ErrorNotice error={add.error} />
    </>
  );
}
