import { Signpost } from "lucide-react";
import { lazy, Suspense } from "react";
import { clip, plural } from "@/lib/base/text.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import type { Run } from "../data/runs.ts";
import { Badge } from "../ui/badge.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Notice } from "../ui/notice.tsx";

const IntentDetail = lazy(() => import("./intent-detail.tsx"));
const EmbedderWait = lazy(() => import("./embedder-wait.tsx"));

/** How a run's message scored against the rules' examples, or why it has no scores yet. */
export function IntentNote({
  run: { workspaceId, timeline },
  start,
}: {
  run: Run;
  start: EventOf<"run-started">;
}) {
  const { intent: event, status } = timeline;
  if (!event) {
    const isWaiting =
      status === "running" && start.mode !== "workflow" && start.policy.intentMatcher === "meaning";
    return <Suspense>{isWaiting && <EmbedderWait workspaceId={workspaceId} />}</Suspense>;
  }
  if (event.problem) return <Notice tone="bad">The intent could not be told. {event.problem}</Notice>;
  const best = event.match?.scores[0];
  if (!event.match || !best) return null;
  const { matcher, threshold, pattern } = event.match;
  const byExamples =
    best.score > 0
      ? `Closest by ${matcher}: ${clip(best.name, 60)}, ${best.score.toFixed(2)} against a threshold of ${threshold.toFixed(2)}, near “${clip(best.nearest, 60)}”`
      : `No example is close by ${matcher}`;
  const summary = (
    <>
      <IntentBadge intent={event} />
      <span className="ml-1 truncate font-normal">
        {pattern === undefined ? byExamples : "Decided by a keyword or pattern"}
      </span>
    </>
  );
  return (
    <Disclosure summary={summary}>
      <Suspense>
        <IntentDetail workspaceId={workspaceId} message={start.objective ?? start.prompt} event={event} />
      </Suspense>
    </Disclosure>
  );
}

export function IntentBadge({
  intent: { intent, allowedTools, carried },
}: {
  intent: EventOf<"intent-classified">;
}) {
  const allowed = allowedTools ? `${plural(allowedTools.length, "tool")} allowed` : "any tool allowed";
  return (
    <Badge
      icon={Signpost}
      tone={intent ? "accent" : "neutral"}
      title={allowedTools?.slice(0, 100).join(", ")}
    >
      {intent ? `Intent: ${intent}` : "No intent"}
      {carried && " (kept from the previous message)"} · {allowed}
    </Badge>
  );
}
