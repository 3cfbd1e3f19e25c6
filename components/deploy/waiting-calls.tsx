import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { clip } from "@/lib/base/text.ts";
import { ATTEMPT_STATES, stateOf } from "@/lib/events/attempt-state.ts";
import { attemptsOf } from "@/lib/events/attempts.ts";
import { timelineOf } from "@/lib/events/timeline.ts";
import { hasEnded } from "@/lib/events/vocabulary.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { fetchRunReply } from "../data/runs.ts";
import { ApprovalForm } from "../timeline/approval-form.tsx";
import { Badge } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { Section } from "../ui/section.tsx";

const MOST_SHOWN = 5;
const POLL_MS = 1_000;

/** The requests that the proxy holds. The last one to leave stays in view, to say what became of it. */
export function WaitingCalls({ workspaceId, waiting }: { workspaceId: string; waiting: string[] }) {
  const [seen, setSeen] = useState<{ waiting: string[]; left?: string }>({ waiting });
  if (seen.waiting !== waiting)
    setSeen({ waiting, left: seen.waiting.findLast((id) => !waiting.includes(id)) ?? seen.left });
  const ids = [...new Set([...waiting.slice(0, MOST_SHOWN), seen.left ?? []].flat())].sort();
  if (ids.length === 0) return null;
  const all = (
    <ButtonLink
      small
      variant="ghost"
      href={hrefIn(workspaceId, "/runs", { mode: "proxy", status: "waiting" })}
    >
      All {waiting.length} in Runs
    </ButtonLink>
  );
  return (
    <Section title="Approvals" className="max-lg:order-first" aside={waiting.length > MOST_SHOWN && all}>
      <ul aria-label="Approvals" className="flex flex-col gap-2">
        {ids.map((id) => (
          <HeldRequest key={id} id={id} />
        ))}
      </ul>
    </Section>
  );
}

function HeldRequest({ id }: { id: string }) {
  // It is polled, since a stream for each would use up the browser's six connections.
  const query = useQuery({
    queryKey: ["held-run", id],
    queryFn: () => fetchRunReply(id),
    refetchInterval: ({ state }) => !(state.data && hasEnded(state.data.status)) && POLL_MS,
    gcTime: 0,
  });
  if (!query.data)
    return (
      <li>
        <QueryFallback query={query} label="Loading the request" />
      </li>
    );
  const { events, ...summary } = query.data;
  const run = { ...summary, timeline: timelineOf(events), seq: events.length };
  const attempt = attemptsOf(run.timeline).findLast(({ approval }) => approval);
  if (!attempt?.approval) return null;
  const state = stateOf(attempt, run.timeline.end);
  const { label, tone } = ATTEMPT_STATES[state];
  return (
    <li className="rounded-xl border bg-surface">
      <div className="flex flex-wrap items-center gap-2 p-3">
        <span className="min-w-0 flex-1 basis-40 font-medium wrap-anywhere">
          “<InlineCode text={clip(run.title, 120)} />”
        </span>
        <Badge tone={tone}>{label}</Badge>
        <ButtonLink small variant="ghost" href={hrefIn(run.workspaceId, `/runs/${id}`)}>
          Open
        </ButtonLink>
      </div>
      {state === "asking" && (
        <ApprovalForm key={attempt.approval.approvalId} run={run} approval={attempt.approval} />
      )}
    </li>
  );
}
